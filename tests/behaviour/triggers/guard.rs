//! A stealth guard whose enum holds all his rules.

use statemachine::{Change, Next, Status, machine};

#[derive(Default)]
struct Board {
    hp: i32,
    ammo: u32,
    sees_player: bool,
    rolls: u32,
    log: Vec<String>,
}

impl Board {
    fn roll(&mut self) -> f32 {
        self.rolls += 1;
        3.0
    }
}

#[derive(Clone, Copy)]
enum Key {
    Whistle,
    Other,
}

#[machine(
    context(b: &mut Board), update(dt: f32), clock = update.dt, on_change = record,
    noise = event(at: (i32, i32)), key = event(key: Key),
    any(when(b.hp <= 0, reset(Dead))),
)]
enum Guard {
    #[state(initial, children(Walk, Wait), when(b.sees_player, goto(Aim)))]
    #[state(on(noise, push(Look { at })))]
    Patrol,
    #[state(goto(Wait))]
    Walk,
    #[state(after(once(b.roll()), goto(Walk)))]
    Wait,
    #[state(after(2.0, pop), on(key(Key::Whistle), pop))]
    Look {
        at: (i32, i32),
        elapsed: f32,
    },
    #[state(after(0.5, when(b.ammo > 0, goto(Fire)), goto(Patrol)))]
    Aim,
    #[state(after(0.1, goto(Aim)), on(noise, stay))]
    Fire,
    Dead,
}

impl GuardHooks for Walk {
    fn update(&mut self, _: f32, _: &mut Board) -> Next<Guard, Self> {
        Next::goto(Wait)
    }
}

impl GuardHooks for Fire {
    fn enter(&mut self, b: &mut Board) {
        b.ammo -= 1;
    }
}

fn record(change: Change<GuardId>, b: &mut Board) {
    let trigger = change.edge.and_then(|edge| GuardMachine::GRAPH.edges()[edge].trigger());
    assert_eq!(change.triggered, trigger.is_some());
    b.log.extend(trigger.map(|trigger| format!("{change}: {trigger}")));
}

fn guard() -> (GuardMachine, Board) {
    let mut b = Board { hp: 3, ammo: 1, ..Board::default() };
    (GuardMachine::start(Patrol, &mut b), b)
}

#[test]
fn he_draws_each_wait_once() {
    let (mut guard, mut b) = guard();
    let frames = (1..).find(|_| guard.update(0.5, &mut b) == Status::Changed && !b.log.is_empty());
    assert_eq!((frames, b.rolls), (Some(7), 1));
    assert_eq!(b.log, ["goto Wait -> Walk (Wait.after): after once(b.roll())"]);
}

#[test]
fn he_looks_at_a_noise_until_a_whistle() {
    let (mut guard, mut b) = guard();
    guard.noise((4, 2), &mut b);
    assert_eq!(guard.find::<Look>().map(|look| (look.at, look.elapsed)), Some(((4, 2), 0.0)));
    assert_eq!(guard.key(Key::Other, &mut b), Status::Unhandled);

    // He sees the player as he turns back.
    b.sees_player = true;
    guard.key(Key::Whistle, &mut b);
    assert_eq!(
        b.log,
        [
            "push Walk -> Look (Patrol.noise): on noise",
            "pop Look -> Walk (Look.key): on key(Key::Whistle)",
            "goto Walk -> Aim (Patrol.when): when b.sees_player",
        ]
    );
}

#[test]
fn he_fires_while_he_has_ammunition_and_ignores_noise_meanwhile() {
    let (mut guard, mut b) = guard();
    b.sees_player = true;
    guard.update(0.5, &mut b);
    b.sees_player = false;
    guard.update(0.5, &mut b);
    assert_eq!((guard.id(), guard.noise((0, 0), &mut b)), (Some(GuardId::Fire), Status::Stayed));
    guard.update(0.1, &mut b);
    guard.update(0.5, &mut b);
    assert_eq!(
        b.log[1..],
        [
            "goto Aim -> Fire (Aim.after): after 0.5 when b.ammo > 0",
            "goto Fire -> Aim (Fire.after): after 0.1",
            "goto Aim -> Walk (Aim.after): after 0.5",
        ]
    );
}

#[test]
fn he_dies_once_wherever_he_is() {
    let (mut guard, mut b) = guard();
    guard.noise((0, 0), &mut b);
    b.hp = 0;
    assert_eq!([(); 2].map(|()| guard.update(0.1, &mut b)), [Status::Changed, Status::Stayed]);
    assert_eq!(b.log[1..], ["reset Look -> Dead (when): when b.hp <= 0"]);
    assert_eq!(guard.depth(), 1);
}
