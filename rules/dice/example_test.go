package dice_test

import (
	"errors"
	"fmt"
	"log"

	"fleshwound/rules/dice"
)

func Example() {
	expr, err := dice.Parse("4d6kh3 strength")
	if err != nil {
		log.Fatal(err)
	}
	// For fair dice, use NewRandom with a seed from crypto/rand.
	results, err := expr.Roll(dice.NewScript([]int{5, 1, 6, 3}, nil))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(results[0].Comment, results[0].Total)
	for _, die := range results[0].Terms[0].Dice {
		if die.Dropped {
			fmt.Println("dropped a", die.Value)
		}
	}
	// Output:
	// strength 14
	// dropped a 1
}

func ExampleError() {
	_, err := dice.Parse("1d20+(2d6")
	if fault, ok := errors.AsType[*dice.Error](err); ok {
		fmt.Printf("%s\n%*s %s\n", fault.Text, fault.At+1, "^", fault.Reason)
	}
	// Output:
	// 1d20+(2d6
	//      ^ this bracket is never closed: add )
}

func ExampleSilhouette() {
	fmt.Printf("%+v\n", dice.Silhouette(3, dice.NewScript([]int{6, 2, 6}, nil)))
	// Output: {Faces:[6 2 6] Value:7 Fumble:false}
}

func ExampleSimple() {
	damage := dice.Simple{Count: 2, Sides: 4, Bonus: 1}
	throw := damage.Roll(dice.NewScript([]int{3, 4}, nil))
	fmt.Println(damage, throw.Faces, throw.Total)
	// Output: 2d4+1 [3 4] 8
}
