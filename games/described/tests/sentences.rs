//! The rules in sentences say all that a file says.

mod common;

use raceboard_core::Game;
use raceboard_described::Described;

const LANE: &str = r#"{"game": "Lane", "pawns": 3, "board": ["start 1 2 3 4 5 6 7 8 9 10 11 12 home"],
    "route": "start 1..12 home"}"#;

/// On each line, the last change is made to a game that has the others.
const CHANGES: &str = r#"
    players=3
    pawns=2
    players=4 teams=2
    route="start 1..12 11 10 ~ home"
    forks=["2 ~ 6"]
    forks=["2 ~ 6"] forks=["2 ~ 7"]
    forks=["2 ~ 6"] branching=must
    forks=["2 ~ 6"] branching=in-passing
    hit=none begin=2
    hit=none begin=2 begin=3
    draw.with=sticks
    draw.with=sticks draw.with=cowries
    draw.with=sticks draw.count=3
    draw.with=sticks draw.values=[5,1,2,3,4]
    draw.with=sticks draw.values=[5,1,2,3,4] draw.values=[1,5,2,3,4]
    finish=overshoot draw.count=2
    draw.values=[1,2,3]
    draw.values=[1,2,3] draw.odds=[1,2,1]
    draw.values=[1,2,3] draw.with=cards
    draw.values=[1,2,3] draw.with=cards draw.odds=[4,4,5]
    again.on=[6]
    again.on=[6] again.only_if_moved=true
    again.on=[6] again.void_at=3
    again.after_hit=true
    again.after_home=true
    hold.on=[6]
    hold.on=[6] hold.most=2
    enter.on=[6]
    enter.on=[6] enter.onto=2
    enter.on=[6] enter.onto=2 enter.onto=3
    enter.onto={"3":"7"}
    enter.on=[6] enter.first_on_any=true
    enter.on=[6] enter.forced=true
    enter.on=[6] enter.onto=1 enter.clear=true
    enter.on=[6] enter.tries=3
    own=share
    own=share own=join
    hit=swap
    hit=rearmost
    hit=none
    hit=refuse
    own=share block.stack=2
    block.row=2
    block.row=2 block.row=3
    own=share protect.stack=2
    protect.row=2
    protect.row=2 safe=share
    finish=overshoot
    finish=bounce
    board=["start 1 2 3 4 5 6 7 8",". + + + + + + + +"] route="start 1..8" copy=mirror goal_squares=3 goal_squares=4
    home_after=4
    home_after=4 home_after=5
    stuck=back
    may_pass=true
    squares.A={"at":"4>8"}
    squares.A={"at":"4>8"} squares.A.at=4>9
    squares.A={"at":"8>4"} squares.A.or_behind=true
    squares.A={"at":"4","safe":true} squares.A.at=5
    squares.A={"at":"4","safe":true} squares.A.again=true
    squares.A={"at":"4","again":true} squares.A.safe=true
    squares.A={"at":"4","safe":true} squares.A.onward=true
    squares.A={"at":"4","safe":true} squares.A.stop=true
    squares.A={"at":"4","safe":true} squares.A.leave_on=[1,2]
    squares.A={"at":"4","safe":true} squares.A.finish_on=[3]
    stuck=back squares.A={"at":"4","safe":true} squares.A.forward_only=true
    squares.A={"at":"4","again":false,"stop":true} squares.A.lose_turns=2
    squares.A={"at":"4","lose_turns":1} squares.A.lose_turns=2
    squares.A={"at":"4","stop":true} squares.A.trap=true
    squares.A={"at":"4","tip":"Rest","safe":true} squares.A.again=true
    draw.count=2 finish=overshoot draw.separately=true
    draw.count=2 draw.separately=true draw.doubles=twice
    draw.count=2 draw.separately=true draw.doubles=twice draw.doubles=tops-and-bottoms
    draw.count=2 draw.separately=true all_in.doubles=twice
    draw.count=2 draw.separately=true again.on=["doubles"]
    draw.count=2 draw.separately=true spend.must=most
    draw.count=2 draw.separately=true spend.must=most spend.must=highest
    draw.count=2 draw.separately=true spend.must=all
    draw.count=2 draw.separately=true spend.order=high-first
    draw.count=2 draw.separately=true spend.order=high-first spend.order=low-first
    draw.count=2 draw.separately=true bonus.hit=5 bonus.when=at-once
    draw.count=2 draw.separately=true bonus.hit=5 bonus.when=last
    draw.count=2 draw.separately=true enter.on=[5] enter.by_sum=true
    draw.worth={"6":[12]}
    draw.not_first=[6]
    all_in.worth={"6":[7]}
    bonus.hit=5
    bonus.home=5
    again.on=[6] again.void_at=3 penalty.pawn=foremost
    again.on=[6] again.void_at=3 penalty.pawn=foremost penalty.pawn=last-moved
    again.on=[6] again.void_at=3 penalty.pawn=foremost penalty.up_to=9
    enter.waiting=first
    enter.waiting=first enter.waiting=hit-first
    squares.A={"at":"4","safe":true} enter.hits=always
    own=share most_on_square=2
    own=share most_on_square=2 enter.hits=when-full
    own=share block.stack=2 block.own=true
    own=share block.stack=2 block.open_on=[6]
    own=share block.stack=2 bonus.hit=5 block.apart=true
    hit=pin
    finish=overshoot finish=rearmost
    courier=6
    must_hit=true
    overtake=others
    own=share hit=first-square
    row_limit.most=2
    row_limit.most=2 row_limit.up_to=6
    row_limit.most=2 row_limit.unless_passed=true
    draw.count=2 draw.separately=true enter.on=["doubles"]
    own=share squares.A={"at":"4","safe":true} squares.A.holds=2
    bonus.hit=2 squares.A={"at":"4","safe":true} squares.A.leave_most=1
    gate.at=6
    gate.at=6 gate.after=entered
    gate.at=6 gate.round_to=1
    gate.at=6 gate.round_to=1 gate.after=lap
    squares.A={"at":"4>8"} squares.A.once=true
    squares.A={"at":"4>8"} squares.A.sweeps=true
    route=["start 1..12 home","start 12..1 home"] squares.A={"at":"4","safe":true} squares.A.for=own
    route=["start 1..12 home","start 12..1 home"] squares.A={"at":"4","safe":true,"for":"own"} squares.A.for=others
    players=4 pairs=true
    players=4 pairs=true partners=finished
    players=4 pairs=true partners=finished partners=always
    players=4 pairs=true hit_partners=true
    players=4 pairs=true hit_partners=true partners_go_to=9
    own=hit
    enter.onto=1 enter.on=[6] enter.bars=true
    squares.A={"at":"4","safe":true} squares.A.bars=true
    board=["start 1 2 3","home 6 5 4"] route="start 1..6 home" ring=turn-in
    board=["start 1 2 3","home 6 5 4"] route="start 1..6 home" ring=turn-in ring=may-go-round
    board=["start 1 2 3","home 6 5 4"] route="start 1..6 home" ring=may-go-round ring=round-if-stuck
    cards.1={"forward":1,"enter":true}
    cards.1={"forward":1,"enter":true} cards.1.count=5
    cards.1={"forward":1,"enter":true} cards.x={"forward":3} cards.x.backward=2
    cards.1={"forward":1,"enter":true} cards.x={"forward":3} cards.x.split=2
    cards.1={"forward":1,"enter":true} cards.x={"forward":3,"split":2} cards.x.split=true
    cards.1={"forward":1,"enter":true} cards.x={"forward":3} cards.x.split_back=3
    cards.1={"forward":1,"enter":true} cards.x={"forward":3} cards.x.swap=true
    cards.1={"forward":1,"enter":true} cards.x={"forward":3} cards.x.strike=true
    cards.1={"forward":1,"enter":true} cards.x={"strike":true} cards.x.strike=anywhere
    cards.1={"forward":1,"enter":true} cards.x={"forward":3} cards.x.wild=true
    cards.1={"forward":1,"enter":true} cards.x={"forward":3} cards.x.whose=any
    cards.1={"forward":1,"enter":true} cards.x={"forward":3} cards.x.sweeps=true
    cards.1={"forward":1,"enter":true} cards.x={"forward":3} cards.x.again=true
    cards.1={"forward":1,"enter":true} cards.x={"forward":3} cards.x.optional=true
    cards.1={"forward":1,"enter":true} hand.size=2
    cards.1={"forward":1,"enter":true} hand.size=2 hand.give_up=all
    cards.1={"forward":1,"enter":true} hand.rounds=[2] hand.rounds=[2,1]
    cards.1={"forward":1,"enter":true} hand.rounds=[2,1] hand.same_opener=true
    cards.1={"forward":1,"enter":true} players=4 pairs=true hand.rounds=[1] hand.gift=true
"#;

/// The changes of a line. A space within quotes belongs to its value.
fn changes(line: &str) -> Vec<&str> {
    let mut is_quoted = false;
    Vec::from_iter(line.split(|letter| {
        is_quoted ^= letter == '"';
        letter == ' ' && !is_quoted
    }))
}

#[test]
fn each_word_changes_the_text() {
    for line in CHANGES.trim().lines().map(str::trim) {
        let changes = changes(line);
        let [before, after] = [&changes[..changes.len() - 1], &changes].map(|changes| {
            let game =
                common::load(LANE, changes).unwrap_or_else(|error| panic!("{line}: {error}"));
            game.spec().rules.clone()
        });
        assert_ne!(before, after, "{line}");
    }
}

#[test]
fn no_word_of_play_is_left_out_of_that() {
    /// These are looks, or are told of through the routes that they make.
    const OTHERS: &str = "game name about version $schema most_pawns fewest_players most_players colours material copy arms hub points sides reading";
    let schema = schemars::schema_for!(<Described as Game>::Rules).to_value();
    for word in schema["properties"].as_object().unwrap().keys() {
        let is_tried =
            CHANGES.contains(&format!(" {word}=")) || CHANGES.contains(&format!(" {word}."));
        assert!(
            is_tried || OTHERS.split(' ').any(|other| other == word),
            "{word}"
        );
    }
}
