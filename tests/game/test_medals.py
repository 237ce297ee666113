from bot.game.medals import Medal, medal_for, targets


def test_each_medal_runs_up_to_its_target():
    assert list(targets(20).values()) == [20, 22, 27, 35]
    earned = [medal_for(rounds, 20) for rounds in (19, 20, 21, 22, 23, 27, 28, 35, 36)]
    assert earned == [medal for medal in Medal for _ in range(2)] + [None]


def test_every_medal_can_be_earned_from_a_par_of_three():
    assert all(len(set(targets(par).values())) == len(Medal) for par in range(3, 251))
