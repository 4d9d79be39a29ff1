//! Patterns for a hook's parameters, and conditions that bind.

use statemachine::{Status, machine};

#[derive(Clone, Copy)]
enum Key {
    Enter,
    Space,
    Digit(u8),
}

struct Click {
    at: (u8, u8),
    label: String,
}

#[derive(Default)]
struct World {
    target: Option<usize>,
    names: Vec<Option<String>>,
}

const QUIT: &str = "quit";

#[machine(
    context(world: &mut World), update(dt: u8), clock = update.dt, output = String,
    key = event(key: Key, shift: bool), click = event(click: &Click), say = event(text: &str),
    drain = event(queue: &mut Vec<u8>), deal = event(hand: &[u8]), pair = event(pair: (u8, u8)),
)]
enum Menu {
    #[state(
        initial,
        on(key(Key::Enter | Key::Space, true), quit("shifted".into())),
        on(key(Key::Digit(digit @ 1..=3), _), quit(format!("slot {digit}"))),
        on(key(Key::Digit(key), ..) if key > 7 || shift, quit(format!("{key} {shift}"))),
        on(key(.., false) if matches!(key, Key::Space), quit("space".into())),
        on(click(Click { at: (0, world), label }), quit(format!("{label} {world}"))),
        on(click if click.at.0 == 1, quit(click.label.clone())),
        on(say(QUIT | "exit"), quit(text.to_uppercase())),
        on(say(..) if let Some(("go", place)) = text.split_once(' '), quit(place.into())),
        on(drain if queue.len() > 1, quit(format!("{:?}", queue.pop()))),
        on(drain if queue.is_empty(), quit((1..3).map(|queue| format!("{queue:?}")).collect())),
        on(deal([first, .., last]) if first == last, quit(first.to_string())),
        on(pair((left, right)) if left < right, quit(format!("{left}<{right}"))),
        when(
            let Some(index) = world.target && index > 0
                && let Some(Some(name)) = world.names.get(index) && !name.is_empty(),
            quit(format!("{name} at {index}")),
        ),
        after(5, when(let Some(index) = world.target, quit(format!("{index} {dt} {:?}", world.target.take())))),
    )]
    Open,
}

fn said(call: impl FnOnce(&mut MenuMachine, &mut World) -> Status<String>) -> Option<String> {
    match call(&mut MenuMachine::starting_at(Open), &mut World::default()) {
        Status::Quit(output) => Some(output),
        _ => None,
    }
}

#[test]
fn there_is_a_pattern_for_each_parameter_or_a_rest() {
    for (key, shift, expected) in [
        (Key::Enter, true, Some("shifted")),
        (Key::Enter, false, None),
        (Key::Space, false, Some("space")),
        (Key::Digit(2), true, Some("slot 2")),
        (Key::Digit(5), true, Some("5 true")),
        (Key::Digit(5), false, None),
        (Key::Digit(8), false, Some("8 false")),
    ] {
        assert_eq!(said(|menu, world| menu.key(key, shift, world)).as_deref(), expected);
    }
}

#[test]
fn a_pattern_looks_through_a_reference_and_its_bindings_hide_the_context() {
    let clicked = |at| said(|menu, world| menu.click(&Click { at, label: "ok".into() }, world));
    assert_eq!(
        [(0, 4), (1, 4), (2, 4)].map(clicked),
        [Some("ok 4".into()), Some("ok".into()), None]
    );
}

#[test]
fn text_slices_and_tuples_match() {
    let say = |text| said(|menu, world| menu.say(text, world)).unwrap_or_default();
    assert_eq!(["quit", "exit", "go north", "eat it"].map(say), ["QUIT", "EXIT", "north", ""]);

    let deal = |hand: [u8; 3]| said(|menu, world| menu.deal(&hand, world)).unwrap_or_default();
    assert_eq!([[1, 2, 1], [1, 2, 3]].map(deal), ["1", ""]);

    let pair = |pair| said(|menu, world| menu.pair(pair, world)).unwrap_or_default();
    assert_eq!([(1, 2), (2, 1)].map(pair), ["1<2", ""]);
}

#[test]
fn a_value_can_change_a_parameter_that_its_condition_has_read() {
    let queue = &mut vec![1, 2];
    let drained = [(); 2].map(|()| said(|menu, world| menu.drain(queue, world)));
    assert_eq!((drained, &queue[..]), ([Some("Some(2)".into()), None], &[1][..]));
}

#[test]
fn each_link_of_a_chain_must_hold_and_the_value_sees_all_its_bindings() {
    let names = [Some("Al"), Some("Bo"), None, Some("")].map(|name| name.map(String::from));
    let aim = |target| said(|menu, _| menu.decide(&mut World { target, names: names.to_vec() }));
    assert_eq!(aim(Some(1)).as_deref(), Some("Bo at 1"));
    assert_eq!([None, Some(0), Some(2), Some(3), Some(4)].map(aim), [const { None }; 5]);
}

#[test]
fn a_when_in_an_after_binds_and_sees_the_clocks_parameters() {
    let world = &mut World { target: Some(0), ..World::default() };
    assert_eq!(said(|menu, _| menu.update(6, world)).as_deref(), Some("0 6 Some(0)"));
    assert_eq!(world.target, None);
}

#[test]
fn a_value_can_use_the_context_beside_a_binding_that_borrows_from_it() {
    struct Den {
        prey: Option<String>,
        speed: usize,
    }

    #[machine(context(den: &mut Den))]
    enum Fox {
        #[state(initial, when(
            let Some(prey) = &den.prey,
            goto(Hunt { time: den.speed * prey.len(), prey: den.prey.take() }),
        ))]
        Rest,
        Hunt {
            time: usize,
            prey: Option<String>,
        },
    }

    let (mut fox, den) =
        (FoxMachine::starting_at(Rest), &mut Den { prey: Some("hen".into()), speed: 2 });
    fox.update(den);
    let Hunt { time, prey } = fox.find().unwrap();
    assert_eq!((*time, prey.as_deref(), &den.prey), (6, Some("hen"), &None));
}

#[test]
fn a_closure_in_a_value_can_hide_a_parameter_from_a_format_string() {
    assert_eq!(said(|menu, world| menu.drain(&mut Vec::new(), world)).as_deref(), Some("12"));
}

#[test]
fn a_choice_may_follow_an_open_range() {
    #[machine(hit = event(damage: u8, is_blocked: bool))]
    enum Shield {
        #[state(initial, on(hit(10.. | 0, false), quit))]
        Raised,
    }

    let survives = |damage| ShieldMachine::start(Raised).hit(damage, false).is_running();
    assert_eq!([0, 9, 10].map(survives), [false, true, false]);
}
