from deckwright.evaluation.audit.measuring.fair_costs import by_a_straight_line, by_trying


def test_the_line_counts_both_the_cards_loss_and_the_curves_rise():
    assert by_a_straight_line(4, excess=0.5, worth_of_a_cost=0.125, slope=0.125) == 6
    assert by_a_straight_line(4, excess=0.5, worth_of_a_cost=None, slope=0.125) is None


def test_a_far_guess_gives_way_to_the_least_cost_that_is_fair():
    assert by_trying(4, 15.8, lambda cost: cost >= 9) == 9


def test_a_guess_stands_if_it_is_near_or_no_lower_cost_is_fair():
    assert by_trying(4, 5.5, lambda cost: True) == 5.5
    assert by_trying(4, 15.8, lambda cost: False) == 15.8
