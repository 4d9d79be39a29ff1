//! The order of a state's turn, and when each kind of trigger is asked.

use statemachine::{Next, Status, machine};

use crate::log::{during, log};

/// A condition that logs itself, and holds if it is the one that is `true_one`.
fn asked(name: &str, true_one: &str) -> bool {
    log(name);
    name == true_one
}

#[machine(context(yes: &str), update(dt: u32), clock = update.dt, event(stays: bool))]
enum Turn {
    #[state(initial, goto(Done))]
    #[state(after(1, when(asked("after 1", yes), goto(Done)), when(asked("after 2", yes), quit)))]
    #[state(on(update if asked("on 1", yes), goto(Done)), on(update if asked("on 2", yes), stay))]
    #[state(on(update if asked("on 3", yes), quit))]
    #[state(when(asked("when 1", yes), goto(Done)), when(asked("when 2", yes), quit))]
    #[state(on(event if asked("on 1", yes), goto(Done)), on(event if asked("on 2", yes), stay))]
    Busy,
    Done,
}

impl TurnHooks for Busy {
    fn decide(&mut self, yes: &str) -> Next<Turn, Self> {
        assert!(self.elapsed > 0, "time comes first");
        if asked("decide", yes) { Next::goto(Done) } else { Next::stay() }
    }

    fn update(&mut self, _: u32, yes: &str) -> Next<Turn, Self> {
        if asked("method", yes) { Next::goto(Done) } else { Next::pass() }
    }

    fn event(&mut self, stays: bool, yes: &str) -> Next<Turn, Self> {
        match (asked("method", yes), stays) {
            (true, _) => Next::goto(Done),
            (false, true) => Next::stay(),
            (false, false) => Next::pass(),
        }
    }
}

const UPDATE: [&str; 9] =
    ["decide", "when 1", "when 2", "method", "on 1", "on 2", "on 3", "after 1", "after 2"];

#[test]
fn the_first_edge_ends_an_updates_turn() {
    for (index, yes) in UPDATE.into_iter().enumerate().filter(|(_, yes)| *yes != "on 2") {
        let mut turn = TurnMachine::starting_at(Busy);
        assert_eq!(during(|| turn.update(1, yes)), UPDATE[..=index].join(", "));
        assert!(!turn.is_active::<Busy>());
    }
}

#[test]
fn a_stay_ends_its_list_and_the_after_is_still_checked() {
    let log = during(|| TurnMachine::starting_at(Busy).update(1, "on 2"));
    assert_eq!(log, "decide, when 1, when 2, method, on 1, on 2, after 1, after 2");
}

#[test]
fn an_after_stays_due_while_none_of_its_conditions_holds() {
    let mut turn = TurnMachine::starting_at(Busy);
    assert_eq!([turn.update(1, ""), turn.update(0, "after 1")], [Status::Stayed, Status::Changed]);
}

#[test]
fn an_events_triggers_follow_its_method_whose_answer_stands_if_none_holds() {
    for (stays, otherwise) in [(true, Status::Stayed), (false, Status::Unhandled)] {
        for (yes, asked, status) in [
            ("method", "method", Status::Changed),
            ("on 1", "method, on 1", Status::Changed),
            ("on 2", "method, on 1, on 2", Status::Stayed),
            ("", "method, on 1, on 2", otherwise),
        ] {
            let mut turn = TurnMachine::starting_at(Busy);
            assert_eq!(during(|| assert_eq!(turn.event(stays, yes), status)), asked);
        }
    }
}

#[derive(Clone, Copy)]
struct Input {
    jump: bool,
}

#[derive(Default)]
struct Body {
    is_falling: bool,
    is_tired: bool,
}

#[machine(context(body: &Body), update(input: Input), physics = update(), hit = event(damage: i32))]
enum Hero {
    #[state(initial, children(Stand, Jump, Fall, Sit), on(hit if self.hp <= 0, quit))]
    Alive {
        hp: i32,
    },
    #[state(when(body.is_falling, goto(Fall)), when(input.jump, goto(Jump)))]
    #[state(when(body.is_tired, goto(Sit)))]
    Stand,
    #[state(when(input.jump, goto(Fall)), on(physics, goto(Stand)))]
    Jump,
    #[state(on(hit(0), stay))]
    Fall,
    Sit,
}

impl HeroHooks for Alive {
    fn hit(&mut self, damage: i32, _: &Body) -> Next<Hero, Self> {
        self.hp -= damage;
        Next::pass()
    }
}

const JUMP: Input = Input { jump: true };

fn hero() -> HeroMachine {
    HeroMachine::starting_at(Alive { hp: 2 })
}

#[test]
fn one_press_makes_one_jump() {
    let (mut hero, body) = (hero(), &Body::default());
    let ids = [(); 2].map(|()| (hero.update(JUMP, body), hero.id()).1);
    assert_eq!(ids, [HeroId::Jump, HeroId::Fall].map(Some));
}

#[test]
fn the_list_ends_at_a_when_whose_parameter_is_not_there() {
    let (mut hero, tired) = (hero(), &Body { is_tired: true, ..Body::default() });
    assert_eq!([hero.decide(tired), hero.physics(tired)], [Status::Stayed; 2]);
    hero.update(JUMP, tired);
    hero.physics(tired);
    assert_eq!(hero.id(), Some(HeroId::Stand));
    hero.update(Input { jump: false }, tired);
    assert_eq!(hero.id(), Some(HeroId::Sit));
}

#[test]
fn an_earlier_when_is_asked_on_arrival_and_before_every_update() {
    let (mut landing, falling) = (hero(), &Body { is_falling: true, ..Body::default() });
    landing.update(JUMP, &Body::default());
    for mut hero in [landing, hero()] {
        hero.physics(falling);
        assert_eq!(hero.id(), Some(HeroId::Fall));
    }
}

#[test]
fn an_on_sees_what_the_method_did() {
    let mut hero = hero();
    let statuses = [1, 1].map(|damage| hero.hit(damage, &Body::default()));
    assert_eq!(statuses, [Status::Unhandled, Status::Quit(())]);
}

#[test]
fn a_childs_stay_keeps_an_event_from_its_parent() {
    let falling = &Body { is_falling: true, ..Body::default() };
    let mut hero = HeroMachine::starting_at(Alive { hp: 0 });
    hero.decide(falling);
    assert_eq!([0, 1].map(|damage| hero.hit(damage, falling)), [Status::Stayed, Status::Quit(())]);
}
