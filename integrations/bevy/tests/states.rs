//! Screens among the rest of `bevy_state`.

use bevy_app::prelude::*;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_state::app::StatesPlugin;
use bevy_state::prelude::*;
use statemachine::{AnyState, Next, Source, machine};
use statemachine_bevy::{ApplyStep, ScreensPlugin, report_steps};

use crate::log::{self, Log, NOTHING, note};

#[machine(bevy, any(push(NoPad)), derive(Resource), id(derive(States)))]
enum Screen {
    #[state(initial, goto(Game))]
    Title,
    #[state(children(Level), push(Paused), goto(Title, Game))]
    Game,
    Level,
    #[state(pop)]
    Paused,
    #[state(pop)]
    NoPad,
}

impl ScreenHooks for Title {}
impl ScreenHooks for Game {}
impl ScreenHooks for Level {}
impl ScreenHooks for Paused {}
impl ScreenHooks for NoPad {}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Wave {
    #[default]
    First,
    Boss,
}

fn app() -> App {
    let mut app = App::new();
    let screens = ScreensPlugin::<ScreenMachine>::default().sub_state::<Wave>(ScreenId::Game);
    app.add_plugins((StatesPlugin, screens))
        .init_resource::<ScreenMachine>()
        .init_resource::<Log>();
    app
}

/// Takes a step, and runs a frame.
fn step<S: Source<Screen> + 'static>(app: &mut App, next: Next<Screen, S>) -> Vec<String> {
    app.world_mut().commands().apply_step(next);
    app.world_mut().flush();
    log::frame(app)
}

fn play(app: &mut App) -> Vec<String> {
    step(app, Next::<Screen, Title>::goto(Game))
}

fn pause(app: &mut App) -> Vec<String> {
    step(app, Next::<Screen, Game>::push(Paused))
}

fn resume(app: &mut App) -> Vec<String> {
    step(app, Next::<Screen, Paused>::pop())
}

fn leave(app: &mut App) -> Vec<String> {
    step(app, Next::<Screen, Game>::goto(Title))
}

fn note_schedules<S: States>(app: &mut App, state: S) {
    app.add_systems(OnEnter(state.clone()), note(format!("OnEnter {state:?}")));
    app.add_systems(OnExit(state.clone()), note(format!("OnExit {state:?}")));
}

fn state<S: States>(app: &App) -> Option<S> {
    app.world().get_resource::<State<S>>().map(|state| state.get().clone())
}

/// `None` for an entity that is gone, or else whether it is enabled.
fn fates<const N: usize>(app: &App, entities: [Entity; N]) -> [Option<bool>; N] {
    entities.map(|it| app.world().get_entity(it).ok().map(|it| !it.contains::<Disabled>()))
}

#[test]
fn the_first_screen_is_in_state_during_startup() {
    let mut app = app();
    note_schedules(&mut app, ScreenId::Title);
    app.add_systems(PreStartup, note("early").run_if(in_state(ScreenId::Title)));
    app.add_systems(Startup, note("startup").run_if(in_state(ScreenId::Title)));
    assert_eq!(log::frame(&mut app), ["early", "startup", "OnEnter Title"]);
}

#[test]
fn scoped_entities_follow_a_screen_and_its_parent_and_ignore_a_pause() {
    for screen in [ScreenId::Game, ScreenId::Level] {
        let mut app = app();
        app.update();
        let on_enter = |world: &mut World| {
            [
                world.spawn(DespawnOnEnter(screen)).id(),
                world.spawn(DisableOnEnter(screen)).id(),
                world.spawn((EnableOnEnter(screen), Disabled)).id(),
            ]
        };
        let before = on_enter(app.world_mut());
        play(&mut app);
        assert_eq!(fates(&app, before), [None, Some(false), Some(true)]);

        let world = app.world_mut();
        let during = on_enter(world);
        let on_exit = [
            world.spawn(DespawnOnExit(screen)).id(),
            world.spawn(DisableOnExit(screen)).id(),
            world.spawn((EnableOnExit(screen), Disabled)).id(),
        ];
        pause(&mut app);
        resume(&mut app);
        assert_eq!([fates(&app, during), fates(&app, on_exit)], [[true, true, false].map(Some); 2]);
        leave(&mut app);
        assert_eq!(fates(&app, on_exit), [None, Some(false), Some(true)]);
    }
}

#[test]
fn transitions_go_from_top_to_top() {
    let mut app = app();
    app.update();
    app.add_systems(
        OnTransition { exited: ScreenId::Title, entered: ScreenId::Level },
        note("play"),
    );
    let pauses = |it: &StateTransitionEvent<ScreenId>| it.entered == Some(ScreenId::Paused);
    let world = app.world_mut();
    let entities = [
        world.spawn(DespawnWhen::new(pauses)).id(),
        world.spawn(DisableWhen::new(pauses)).id(),
        world.spawn((EnableWhen::new(pauses), Disabled)).id(),
    ];
    let previous = |app: &App| *app.world().resource::<PreviousState<ScreenId>>().get();

    assert_eq!(play(&mut app), ["play"]);
    assert_eq!(
        (previous(&app), fates(&app, entities)),
        (ScreenId::Title, [true, true, false].map(Some))
    );
    pause(&mut app);
    assert_eq!(
        (previous(&app), fates(&app, entities)),
        (ScreenId::Level, [None, Some(false), Some(true)])
    );

    let mut messages = app.world_mut().resource_mut::<Messages<StateTransitionEvent<ScreenId>>>();
    let last = messages.drain().last().unwrap();
    assert_eq!((last.exited, last.entered), (Some(ScreenId::Level), Some(ScreenId::Paused)));
}

#[test]
fn messages_are_cleared_when_a_parent_exits() {
    #[derive(Message)]
    struct Shot;

    let mut app = app();
    app.init_resource::<Messages<Shot>>().clear_messages_on_exit::<Shot>(ScreenId::Game);
    play(&mut app);
    app.world_mut().write_message(Shot);
    pause(&mut app);
    assert_eq!(app.world().resource::<Messages<Shot>>().len(), 1);
    leave(&mut app);
    assert_eq!(app.world().resource::<Messages<Shot>>().len(), 0);
}

#[test]
fn a_sub_state_of_bevys_exits_before_its_source_and_in_the_same_frame() {
    #[derive(SubStates, Clone, Debug, Default, PartialEq, Eq, Hash)]
    #[source(ScreenId = ScreenId::Level)]
    struct Weather;

    let mut app = app();
    app.add_sub_state::<Weather>();
    note_schedules(&mut app, ScreenId::Level);
    note_schedules(&mut app, Weather);
    assert_eq!(play(&mut app), ["OnEnter Level", "OnEnter Weather"]);

    app.add_systems(PostUpdate, note("rain").run_if(in_state(Weather)));
    app.add_systems(Update, |mut commands: Commands| {
        commands.apply_step(Next::<Screen, Game>::goto(Title));
    });
    assert_eq!(log::frame(&mut app), ["OnExit Weather", "OnExit Level"]);
}

#[test]
fn a_sub_state_lasts_while_its_screen_is_on_the_stack() {
    let mut app = app();
    note_schedules(&mut app, ScreenId::Game);
    note_schedules(&mut app, Wave::First);
    note_schedules(&mut app, Wave::Boss);
    assert_eq!((log::frame(&mut app), state::<Wave>(&app)), (vec![], None));
    assert_eq!(play(&mut app), ["OnEnter Game", "OnEnter First"]);
    app.world_mut().resource_mut::<NextState<Wave>>().set(Wave::Boss);
    assert_eq!(log::frame(&mut app), ["OnExit First", "OnEnter Boss"]);

    let boss = app.world_mut().spawn(DespawnOnExit(Wave::Boss)).id();
    assert_eq!([pause(&mut app), resume(&mut app)].concat(), NOTHING);
    assert_eq!((state(&app), fates(&app, [boss])), (Some(Wave::Boss), [Some(true)]));

    assert_eq!(leave(&mut app), ["OnExit Boss", "OnExit Game"]);
    assert_eq!((state::<Wave>(&app), fates(&app, [boss])), (None, [None]));
}

#[test]
fn a_sub_state_begins_afresh_when_its_screen_restarts() {
    let mut app = app();
    app.update();
    app.world_mut().resource_mut::<NextState<Wave>>().set(Wave::Boss);
    play(&mut app);
    note_schedules(&mut app, ScreenId::Game);
    note_schedules(&mut app, Wave::First);
    note_schedules(&mut app, Wave::Boss);
    assert_eq!(
        step(&mut app, Next::<Screen, Game>::goto(Game)),
        ["OnExit Boss", "OnExit Game", "OnEnter Game", "OnEnter First"]
    );
}

#[test]
fn a_step_beneath_an_overlay_leaves_it_in_state() {
    let mut app = app();
    step(&mut app, AnyState::push(NoPad));
    note_schedules(&mut app, ScreenId::NoPad);
    note_schedules(&mut app, Wave::First);
    assert_eq!(play(&mut app), ["OnEnter First"]);
    assert_eq!(pause(&mut app), NOTHING);
    assert_eq!(state(&app), Some(ScreenId::NoPad));
    assert_eq!(step(&mut app, Next::<Screen, NoPad>::pop()), ["OnExit NoPad"]);
    assert_eq!(state(&app), Some(ScreenId::Paused));
}

#[test]
fn a_report_inside_one_of_bevys_transitions_leaves_the_screens_for_the_next() {
    let mut app = app();
    play(&mut app);
    note_schedules(&mut app, ScreenId::Paused);
    let open = |mut commands: Commands| _ = commands.apply_step(Next::<Screen, Game>::push(Paused));
    app.add_systems(OnEnter(Wave::Boss), (open, report_steps).chain());
    app.add_systems(Update, note("update"));
    app.world_mut().resource_mut::<NextState<Wave>>().set(Wave::Boss);
    assert_eq!(log::frame(&mut app), ["OnEnter Paused", "update"]);
}
