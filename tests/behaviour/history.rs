//! `history(place)`.

use statemachine::{AnyState, Next, machine};

use crate::log::{during, impl_for, log};

#[derive(Default)]
struct App {
    tab: Option<ScreenId>,
    device: Option<ScreenId>,
    /// What `Settings` makes its tab as it enters.
    forced: Option<ScreenId>,
}

#[machine(context(app: &mut App), event(key: char), any(reset(Settings), push(Toast)))]
enum Screen {
    #[state(initial, on(event('s'), goto(Settings)), on(event('p'), push(Settings)))]
    #[state(on(event('a'), goto(Audio)), on(event('g'), goto(Gamepad)))]
    Title,
    #[state(initial, children(Video, Audio, Controls), history(app.tab), reset(Settings))]
    #[state(on(event('t'), reset(Title)), on(event('s'), goto(Settings)), push(Confirm))]
    #[state(on(event('a'), goto(Audio)), on(event('c'), goto(Controls)))]
    Settings,
    Video,
    #[state(on(event('r'), goto(Settings)))]
    Audio,
    #[state(children(Keyboard, Gamepad), history(app.device))]
    Controls,
    Keyboard,
    Gamepad,
    #[state(on(event('y'), reset(Settings)))]
    Confirm,
    Toast,
}

impl ScreenHooks for Settings {
    fn enter(&mut self, app: &mut App) {
        app.tab = app.forced.or(app.tab);
    }
}

impl_for!(ScreenHooks: Video, Audio, Controls => {
    fn enter(&mut self, app: &mut App) {
        let id = <Self as statemachine::State<Screen>>::ID;
        log(format!("{id} {}", if app.tab == Some(id) { "written" } else { "unwritten" }));
    }
});

fn press(keys: &str, app: &mut App) -> ScreenMachine {
    let mut screen = ScreenMachine::start(Title, app);
    for key in keys.chars() {
        screen.event(key, app);
    }
    screen
}

fn leaf_after(keys: &str) -> ScreenId {
    press(keys, &mut App::default()).id().unwrap()
}

fn remembering(tab: ScreenId) -> App {
    App { tab: Some(tab), ..App::default() }
}

#[test]
fn each_child_is_written_before_its_enter_and_no_other_is_entered_on_the_way_back() {
    let log = during(|| press("sats", &mut App::default()));
    assert_eq!(log, "Video written, Audio written, Audio written");
}

#[test]
fn a_goto_a_push_and_a_reset_from_outside_all_read_it() {
    assert_eq!(["ats", "atp"].map(leaf_after), [ScreenId::Audio; 2]);

    let app = &mut App::default();
    let mut screen = press("at", app);
    screen.apply(AnyState::reset(Settings), app);
    assert_eq!(screen.id(), Some(ScreenId::Audio));

    screen.apply(Next::<Screen, Settings>::push(Confirm), app);
    screen.event('y', app);
    assert_eq!(screen.id(), Some(ScreenId::Audio));
}

#[test]
fn an_edge_that_names_a_descendant_goes_there() {
    let app = &mut remembering(ScreenId::Audio);
    assert_eq!(press("g", app).id(), Some(ScreenId::Gamepad));
    assert_eq!((app.tab, app.device), (Some(ScreenId::Controls), Some(ScreenId::Gamepad)));
}

#[test]
fn an_edge_from_within_restarts_in_the_first_child() {
    assert_eq!(["as", "ar", "arts"].map(leaf_after), [ScreenId::Video; 3]);
}

#[test]
fn a_second_hit_is_an_edge_from_within_even_under_an_overlay() {
    for has_toast in [false, true] {
        let app = &mut App::default();
        let mut screen = press("a", app);
        if has_toast {
            screen.apply(AnyState::push(Toast), app);
        }
        screen.apply(AnyState::reset(Settings), app);
        assert_eq!(screen.id(), Some(ScreenId::Video));
    }
}

#[test]
fn anything_but_a_child_means_the_first() {
    for tab in [None, Some(ScreenId::Title), Some(ScreenId::Settings), Some(ScreenId::Gamepad)] {
        assert_eq!(press("s", &mut App { tab, ..App::default() }).id(), Some(ScreenId::Video));
    }
}

#[test]
fn the_parents_enter_can_choose() {
    let app = &mut App { forced: Some(ScreenId::Audio), ..remembering(ScreenId::Controls) };
    assert_eq!(press("s", app).id(), Some(ScreenId::Audio));
}

#[test]
fn each_level_has_its_own_place() {
    assert_eq!(["gts", "gac"].map(leaf_after), [ScreenId::Gamepad; 2]);

    let app = &mut App::default();
    let mut screen = press("gt", app);
    app.device = None;
    screen.event('s', app);
    assert_eq!(screen.id(), Some(ScreenId::Keyboard));
}

#[test]
fn start_reads_it_starting_at_does_not_and_reenter_writes_it() {
    let app = &mut remembering(ScreenId::Audio);
    assert_eq!(ScreenMachine::start(Settings, app).id(), Some(ScreenId::Audio));

    let mut screen = ScreenMachine::starting_at(Settings);
    assert_eq!(during(|| screen.reenter(app)), "Video written");
}

#[machine(event(key: char))]
enum Hero {
    #[state(initial, children(Armed, Swimming), lend)]
    Alive {
        weapon: Option<HeroId>,
    },
    #[state(children(Sword, Bow), history(alive.weapon), on(event('w'), goto(Swimming)))]
    Armed,
    #[state(on(event('b'), goto(Bow)))]
    Sword,
    Bow,
    #[state(on(event('l'), goto(Armed)))]
    #[state(on(event('d'), goto(Dead { fate: Some(HeroId::Drowned) })))]
    Swimming,
    #[state(children(Fallen, Drowned), history(self.fate))]
    Dead {
        fate: Option<HeroId>,
    },
    Fallen,
    /// Only `history` leads here, which the proofs accept.
    Drowned,
}

#[test]
fn the_place_can_be_in_a_lending_parent_or_in_the_state_itself() {
    let mut hero = HeroMachine::start(Alive { weapon: None });
    let leaves = ['b', 'w', 'l', 'w', 'd'].map(|key| (hero.event(key), hero.id().unwrap()).1);
    use HeroId::{Bow, Drowned, Swimming};
    assert_eq!(leaves, [Bow, Swimming, Bow, Swimming, Drowned]);
}
