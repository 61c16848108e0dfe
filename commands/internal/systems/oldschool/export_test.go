package oldschool

// FightOf lets the tests, which play from outside, at the fight behind a scene.
var FightOf = fightOf
