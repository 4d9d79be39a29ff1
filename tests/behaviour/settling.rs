//! Decisions go on until they settle, and one for what is already so takes no step.

use statemachine::{AnyState, Next, Status, machine};

use crate::log::{during, ran};

#[derive(Clone, Copy)]
enum Mood {
    Calm,
    Hurt,
    Angry(u8),
    Greedy,
}

#[machine(context(mood: &mut Mood), clock = update, decide(), right = event(), any(push(Toast)))]
enum Goblin {
    #[state(initial, children(Idle, Flee, Chase), goto(Flee, Chase), push(Choose))]
    Alive,
    Idle,
    #[state(children(Run), after(5, goto(Escaped)))]
    Flee,
    Run,
    Chase {
        target: u8,
    },
    #[state(through(update))]
    Choose {
        cursor: u8,
    },
    #[state(through)]
    Toast,
    Escaped,
}

impl GoblinHooks for Alive {
    fn decide(&mut self, mood: &mut Mood) -> Next<Goblin, Self> {
        match *mood {
            Mood::Calm => Next::stay(),
            Mood::Hurt => Next::goto(Flee),
            Mood::Angry(target) => {
                *mood = Mood::Calm;
                Next::goto(Chase { target })
            }
            Mood::Greedy => Next::push(Choose { cursor: 0 }),
        }
    }
}

impl GoblinHooks for Flee {
    fn enter(&mut self, _: &mut Mood) {
        ran(self, "enter");
    }

    fn update(&mut self, _: &mut Mood) -> Next<Goblin, Self> {
        ran(self, "update");
        Next::stay()
    }
}

impl GoblinHooks for Choose {
    fn right(&mut self, _: &mut Mood) -> Next<Goblin, Self> {
        self.cursor += 1;
        Next::stay()
    }
}

#[test]
fn a_parent_that_decides_on_its_active_child_lets_it_run() {
    for has_toast in [false, true] {
        let (mut goblin, mood) = (GoblinMachine::starting_at(Alive), &mut Mood::Hurt);
        if has_toast {
            goblin.apply(AnyState::push(Toast), mood);
        }
        let log = during(|| [(); 9].map(|()| goblin.update(mood)));
        assert_eq!(log, format!("Flee.enter{}", ", Flee.update".repeat(5)));
        assert!(goblin.find::<Escaped>().is_some());
    }
}

#[test]
fn such_a_decision_counts_as_stay() {
    let (mut goblin, mood) = (GoblinMachine::starting_at(Alive), &mut Mood::Hurt);
    assert_eq!([(); 2].map(|()| goblin.decide(mood)), [Status::Changed, Status::Stayed]);
}

#[test]
fn a_child_with_fields_restarts_with_the_new_data() {
    let mut goblin = GoblinMachine::starting_at(Alive);
    for target in [1, 2] {
        assert_eq!(goblin.update(&mut Mood::Angry(target)), Status::Changed);
        assert_eq!(goblin.find::<Chase>().unwrap().target, target);
    }
}

#[test]
fn a_prompt_that_a_decision_has_pushed_stays() {
    let (mut goblin, mood) = (GoblinMachine::starting_at(Alive), &mut Mood::Greedy);
    goblin.update(mood);
    goblin.apply(AnyState::push(Toast), mood);
    for _ in 0..3 {
        goblin.right(mood);
        assert_eq!(goblin.update(mood), Status::Stayed);
    }
    assert_eq!(goblin.find::<Choose>().unwrap().cursor, 3);
}

struct Table {
    stunned: Vec<bool>,
    seat: usize,
}

#[machine(context(table: &mut Table), decide(), play = event())]
enum Round {
    #[state(initial, on(play, goto(NextSeat)))]
    Turn,
    #[state(goto(NextSeat, Turn))]
    NextSeat,
}

impl RoundHooks for NextSeat {
    fn enter(&mut self, table: &mut Table) {
        table.seat = (table.seat + 1) % table.stunned.len();
    }

    fn decide(&mut self, table: &mut Table) -> Next<Round, Self> {
        if table.stunned[table.seat] { Next::goto(NextSeat) } else { Next::goto(Turn) }
    }
}

#[test]
fn a_choice_skips_each_stunned_player_in_one_call() {
    let table = &mut Table { stunned: vec![false, true, true, false, false], seat: 0 };
    let mut round = RoundMachine::start(Turn, table);
    let turns = [(); 3].map(|()| (round.play(table), round.id(), table.seat));
    assert_eq!(turns, [3, 4, 0].map(|seat| (Status::Changed, Some(RoundId::Turn), seat)));
}

#[test]
fn sixty_three_decisions_in_a_row_are_no_cycle() {
    let table = &mut Table { stunned: (0..63).map(|seat| seat > 0).collect(), seat: 0 };
    let mut round = RoundMachine::start(Turn, table);
    round.play(table);
    assert_eq!((round.id(), table.seat), (Some(RoundId::Turn), 0));
}
