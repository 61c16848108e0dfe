package odds_test

import (
	"fmt"
	"log"

	"fleshwound/rules/dice"
	"fleshwound/rules/odds"
)

func mustCount(text string) *odds.Distribution {
	expr, err := dice.Parse(text)
	if err != nil {
		log.Fatal(err)
	}
	d, err := odds.Of(expr, dice.NewRandom([32]byte{}))
	if err != nil {
		log.Fatal(err)
	}
	return d
}

func Example() {
	expr, err := dice.Parse("4d6kh3")
	if err != nil {
		log.Fatal(err)
	}
	// The dice are used only if the expression is too costly to count.
	d, err := odds.Of(expr, dice.NewRandom([32]byte{}))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("mean:", d.Mean().FloatString(2))
	fmt.Println("15 or more:", d.AtLeast(15))
	fmt.Println("18:", d.Exactly(18))
	// Output:
	// mean: 12.24
	// 15 or more: 25/108
	// 18: 7/432
}

func ExampleDistribution_Beats() {
	fmt.Println(mustCount("2d6").Beats(mustCount("1d12")))
	// Output: 1/2
}

func ExampleDistribution_Chances() {
	for total, chance := range mustCount("2dF").Chances() {
		fmt.Printf("%+d %.0f%%\n", total, 100*chance)
	}
	// Output:
	// -2 11%
	// -1 22%
	// +0 33%
	// +1 22%
	// +2 11%
}

func ExampleDistribution_Depth() {
	d := mustCount("1d6!")
	fmt.Println(d.Mean().FloatString(5), "after", d.Depth(), "explosions")
	// Output: 4.20000 after 8 explosions
}

func ExampleDistribution_Margins() {
	d := mustCount("2d1000000")
	_, margin := d.Margins()
	fmt.Printf("%d rolls, chances within %.1f points\n", d.Samples(), 100*margin)
	// Output: 100000 rolls, chances within 0.3 points
}
