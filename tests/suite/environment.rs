//! Games as a learner meets them: quick lists of moves, numbered actions, and observations.

use std::collections::HashSet;

use raceboard_core::{Dealer, Listing, Position};
use raceboard_play::RuleSet;
use raceboard_play::environment::{Episode, State};
use raceboard_tests::Sandbox;

use crate::{Lots, random_game, registry};

fn shipped() -> Vec<RuleSet> {
    let entries = registry(&Sandbox::default()).entries();
    entries
        .into_iter()
        .map(|entry| entry.rules.unwrap())
        .collect()
}

/// Every position that the move under way can end in.
fn ends(rules: &RuleSet, episode: &Episode, found: &mut HashSet<Position>) {
    for action in HashSet::<_>::from_iter(episode.actions()) {
        let mut next = episode.clone();
        next.act(rules.environment(), action);
        match next.state().draw() {
            Some(_) => ends(rules, &next, found),
            None => _ = found.insert(*next.state().position()),
        }
    }
}

#[test]
fn a_state_has_the_draws_and_the_moves_of_a_live_game() {
    for rules in shipped() {
        let (spec, referee) = (rules.spec(), rules.referee());
        let session = random_game(&rules, |_| (), 3);
        let mut state = State::start(referee, Dealer::new(3));
        let mut listing = Listing::default();
        for turn in session.turns() {
            state.deal(spec);
            assert_eq!(state.draw(), Some(turn.draw), "{rules:?}");
            referee
                .list(state.position(), turn.draw, &mut listing)
                .unwrap();
            let listed =
                Vec::from_iter(listing.numbers().map(|number| listing.choice(spec, number)));
            assert_eq!(
                listed,
                referee.choices(state.position(), turn.draw).unwrap(),
                "{rules:?}"
            );
            let played = listed
                .iter()
                .position(|choice| choice.notation == turn.choice.notation);
            state.play(spec, &listing, played.unwrap());
        }
        assert_eq!(state.turn().mover(), None, "{rules:?}");
    }
}

#[test]
fn actions_reach_every_result_and_no_other() {
    const MOST_ORDERS: usize = 150;
    for rules in shipped() {
        let environment = rules.environment();
        let mut episode = Episode::start(environment, 5).unwrap();
        let mut lots = Lots::new(5);
        while episode.state().turn().mover().is_some() {
            episode.deal(environment).unwrap();
            let actions = Vec::from_iter(episode.actions());
            if episode.made().is_empty() && actions.len() <= MOST_ORDERS {
                let state = episode.state();
                let choices = rules
                    .referee()
                    .choices(state.position(), state.draw().unwrap());
                let mut found = HashSet::new();
                ends(&rules, &episode, &mut found);
                assert_eq!(
                    found,
                    choices
                        .unwrap()
                        .iter()
                        .map(|choice| choice.result)
                        .collect(),
                    "{rules:?}"
                );
            }
            episode.act(environment, actions[lots.below(actions.len())]);
        }
    }
}

#[test]
fn an_observation_shows_the_legs_that_have_been_made() {
    let rules = registry(&Sandbox::default()).load("backgammon").unwrap();
    let (spec, environment) = (rules.spec(), rules.environment());
    let mut episode = Episode::start(environment, 0).unwrap();
    episode
        .enter(
            environment,
            spec.chance.find(Default::default(), "65").unwrap(),
        )
        .unwrap();
    let mover = episode.state().position().turn;
    let is_it = |&action: &u32| {
        environment
            .actions
            .name(spec, action as usize, mover)
            .unwrap()
            == "24-18"
    };
    let action = episode.actions().find(is_it).unwrap();
    episode.act(environment, action);

    let mut row = vec![0.0; environment.features.count()];
    episode.observe(environment, mover, &mut row);
    let part = |name| {
        &row[environment
            .features
            .parts()
            .find(|(its, _)| *its == name)
            .unwrap()
            .1]
    };
    assert_eq!([part("pawns")[1], part("pawns")[7]], [1.0, 1.0]);
    assert_eq!(part("made"), [1.0, 6.0]);
}
