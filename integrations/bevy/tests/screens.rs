use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_state::app::StatesPlugin;
use bevy_state::prelude::*;
use statemachine::{AnyState, Next, Source, machine};
use statemachine_bevy::{ScreensPlugin, is_active, is_on_stack, report_steps};

use crate::log::{self, Log, NOTHING, note};

#[machine(
    bevy,
    context(commands: &mut Commands),
    unbounded,
    any(push(NoPad)),
    derive(Resource, Clone),
    id(derive(States)),
)]
#[derive(Clone)]
enum Screen {
    #[state(initial, goto(Game), quit)]
    Title,
    #[state(initial, children(Level), push(Help), goto(Title))]
    Game,
    #[state(goto(Level))]
    #[derive(Default)]
    Level { number: u32 },
    #[state(push(Help), pop)]
    Help { page: u32 },
    #[state(pop)]
    NoPad,
}

impl ScreenHooks for Title {}
impl ScreenHooks for Game {}
impl ScreenHooks for NoPad {}

impl ScreenHooks for Level {
    fn enter(&mut self, commands: &mut Commands) {
        commands.spawn(scoped(format!("level {}", self.number), ScreenId::Level));
    }
}

impl ScreenHooks for Help {
    fn enter(&mut self, commands: &mut Commands) {
        commands.spawn(scoped(format!("page {}", self.page), ScreenId::Help));
    }
}

fn scoped(name: String, state: ScreenId) -> impl Bundle {
    (Name::new(name), DespawnOnExit(state))
}

fn app_at(screens: ScreenMachine) -> App {
    let mut app = App::new();
    app.add_plugins((StatesPlugin, ScreensPlugin::<ScreenMachine>::default()));
    app.insert_resource(screens).init_resource::<Log>();
    app
}

fn in_game() -> App {
    app_at(ScreenMachine::starting_at(Game))
}

fn note_schedules(app: &mut App) {
    for state in ScreenId::ALL {
        app.add_systems(OnEnter(state), note(format!("OnEnter {state}")));
        app.add_systems(OnExit(state), note(format!("OnExit {state}")));
    }
}

fn apply<S: Source<Screen>>(world: &mut World, next: Next<Screen, S>) {
    world.resource_scope(|world, mut screens: Mut<ScreenMachine>| {
        screens.apply(next, &mut world.commands());
    });
    world.flush();
}

/// Runs a frame, and lists the scoped entities.
fn names(app: &mut App) -> Vec<String> {
    app.update();
    let mut names = app.world_mut().query_filtered::<&Name, With<DespawnOnExit<ScreenId>>>();
    let mut names: Vec<_> = names.iter(app.world()).map(Name::to_string).collect();
    names.sort();
    names
}

#[test]
fn schedules_run_for_parents_and_not_for_a_cover() {
    let mut app = app_at(ScreenMachine::starting_at(Title));
    note_schedules(&mut app);
    assert_eq!(log::frame(&mut app), ["OnEnter Title"]);
    apply(app.world_mut(), Next::<Screen, Title>::goto(Game));
    assert_eq!(log::frame(&mut app), ["OnExit Title", "OnEnter Game", "OnEnter Level"]);
    apply(app.world_mut(), Next::<Screen, Game>::push(Help { page: 1 }));
    assert_eq!(log::frame(&mut app), ["OnEnter Help"]);
    apply(app.world_mut(), Next::<Screen, Help>::pop());
    assert_eq!(log::frame(&mut app), ["OnExit Help"]);
    assert_eq!(log::frame(&mut app), NOTHING);
}

#[test]
fn a_screen_that_skips_itself_is_entered_and_left_in_one_report() {
    let mut app = app_at(ScreenMachine::starting_at(Title));
    note_schedules(&mut app);
    app.add_systems(OnEnter(ScreenId::Title), |world: &mut World| {
        apply(world, Next::<Screen, Title>::goto(Game));
        world.spawn(scoped("logo".into(), ScreenId::Title));
        report_steps(world);
    });
    app.add_systems(First, note("First"));
    assert_eq!(names(&mut app), ["level 0"]);
    assert_eq!(
        log::take(&mut app),
        ["OnEnter Title", "OnExit Title", "OnEnter Game", "OnEnter Level", "First"]
    );
}

#[test]
fn run_conditions_tell_a_covered_screen_from_an_active_one() {
    let mut app = in_game();
    let systems = (
        note("active").run_if(is_active(ScreenId::Game)),
        note("on stack").run_if(is_on_stack(ScreenId::Game)),
        note("top").run_if(in_state(ScreenId::Level)),
    );
    app.add_systems(Update, systems.chain());
    assert_eq!(log::frame(&mut app), ["active", "on stack", "top"]);
    apply(app.world_mut(), Next::<Screen, Game>::push(Help { page: 1 }));
    assert_eq!(log::frame(&mut app), ["on stack"]);
    apply(app.world_mut(), Next::<Screen, Game>::goto(Title));
    assert_eq!(log::frame(&mut app), NOTHING);
}

#[test]
fn bevys_own_states_follow_the_top_screen() {
    #[derive(SubStates, Clone, Debug, Default, PartialEq, Eq, Hash)]
    #[source(ScreenId = ScreenId::Title)]
    struct Attract;

    let mut app = in_game();
    app.add_sub_state::<Attract>().update();
    assert!(!app.world().contains_resource::<State<Attract>>());
    apply(app.world_mut(), Next::<Screen, Game>::goto(Title));
    app.update();
    assert!(app.world().contains_resource::<State<Attract>>());
    apply(app.world_mut(), Next::<Screen, Title>::quit());
    app.update();
    assert!(!app.world().contains_resource::<State<ScreenId>>());
    assert!(!app.world().contains_resource::<State<Attract>>());
}

#[test]
fn entities_last_until_their_state_exits() {
    let mut app = in_game();
    app.add_systems(OnEnter(ScreenId::Game), |mut commands: Commands| {
        let child = scoped("score".into(), ScreenId::Game);
        commands.spawn((scoped("hud".into(), ScreenId::Game), children![child]));
    });
    assert_eq!(names(&mut app), ["hud", "level 0", "score"]);
    apply(app.world_mut(), Next::<Screen, Game>::push(Help { page: 1 }));
    assert_eq!(names(&mut app), ["hud", "level 0", "page 1", "score"]);
    apply(app.world_mut(), Next::<Screen, Game>::goto(Title));
    assert_eq!(names(&mut app), NOTHING);
}

#[test]
fn a_restart_despawns_the_old_level_and_not_the_new() {
    let mut app = in_game();
    app.update();
    for number in 1..3 {
        app.world_mut().spawn(scoped("bullet".into(), ScreenId::Level));
        apply(app.world_mut(), Next::<Screen, Level>::goto(Level { number }));
        assert_eq!(names(&mut app), [format!("level {number}")]);
    }
}

#[test]
fn each_copy_of_a_state_has_its_own_entities() {
    let mut app = in_game();
    app.update();
    apply(app.world_mut(), Next::<Screen, Game>::push(Help { page: 1 }));
    app.update();
    apply(app.world_mut(), Next::<Screen, Help>::push(Help { page: 2 }));
    app.update();
    app.world_mut().spawn(scoped("tip".into(), ScreenId::Help));
    assert_eq!(names(&mut app), ["level 0", "page 1", "page 2", "tip"]);
    apply(app.world_mut(), Next::<Screen, Help>::pop());
    assert_eq!(names(&mut app), ["level 0", "page 1"]);
    apply(app.world_mut(), Next::<Screen, Help>::pop());
    assert_eq!(names(&mut app), ["level 0"]);
}

#[test]
fn steps_of_one_frame_leave_each_state_its_own_entities() {
    let mut app = in_game();
    app.update();
    for number in 1..3 {
        apply(app.world_mut(), Next::<Screen, Level>::goto(Level { number }));
    }
    apply(app.world_mut(), Next::<Screen, Game>::push(Help { page: 1 }));
    apply(app.world_mut(), Next::<Screen, Help>::push(Help { page: 2 }));
    assert_eq!(names(&mut app), ["level 2", "page 1", "page 2"]);
    apply(app.world_mut(), Next::<Screen, Help>::pop());
    assert_eq!(names(&mut app), ["level 2", "page 1"]);
}

#[test]
fn an_overlay_outlasts_a_step_beneath_it() {
    let mut app = in_game();
    app.add_systems(Update, note("active").run_if(is_active(ScreenId::NoPad)));
    app.add_systems(OnEnter(ScreenId::NoPad), |mut commands: Commands| {
        commands.spawn(scoped("plug it in".into(), ScreenId::NoPad));
    });
    app.update();
    apply(app.world_mut(), AnyState::push(NoPad));
    assert_eq!(log::frame(&mut app), ["active"]);

    note_schedules(&mut app);
    apply(app.world_mut(), Next::<Screen, Game>::goto(Title));
    assert_eq!(names(&mut app), ["plug it in"]);
    assert_eq!(log::take(&mut app), ["OnExit Level", "OnExit Game", "OnEnter Title", "active"]);
}

#[test]
fn a_rollback_keeps_the_screens_that_it_does_not_change() {
    let mut app = in_game();
    app.update();
    note_schedules(&mut app);
    let snapshot = app.world().resource::<ScreenMachine>().clone();
    apply(app.world_mut(), Next::<Screen, Game>::push(Help { page: 1 }));
    log::frame(&mut app);

    *app.world_mut().resource_mut() = snapshot;
    apply(app.world_mut(), Next::<Screen, Game>::stay());
    assert_eq!(names(&mut app), ["level 0"]);
    assert_eq!(log::take(&mut app), ["OnExit Help"]);
}

#[test]
fn loading_a_game_closes_the_one_that_runs() {
    let loads: [fn(&mut World, ScreenMachine); 2] =
        [World::insert_resource, |world, loaded| *world.resource_mut() = loaded];
    for load in loads {
        let mut app = in_game();
        note_schedules(&mut app);
        log::frame(&mut app);
        app.world_mut().spawn(scoped("saved hero".into(), ScreenId::Level));
        let save = ScreenMachine::from_stack([Game.into(), Level { number: 7 }.into()]);
        load(app.world_mut(), save.unwrap());
        assert_eq!(names(&mut app), ["saved hero"]);
        assert_eq!(
            log::take(&mut app),
            ["OnExit Level", "OnExit Game", "OnEnter Game", "OnEnter Level"]
        );
    }
}

#[test]
fn a_new_game_despawns_even_what_the_old_one_has_just_spawned() {
    let mut app = in_game();
    app.update();
    app.world_mut().spawn(scoped("bullet".into(), ScreenId::Level));
    app.insert_resource(ScreenMachine::starting_at(Game));
    assert_eq!(names(&mut app), ["level 0"]);
}

#[test]
fn what_on_enter_spawns_belongs_to_its_own_visit_among_the_steps_of_a_frame() {
    let mut app = in_game();
    app.update();
    app.add_systems(OnEnter(ScreenId::Level), |mut commands: Commands| {
        commands.spawn(scoped("hud".into(), ScreenId::Level));
    });
    for number in 1..3 {
        apply(app.world_mut(), Next::<Screen, Level>::goto(Level { number }));
    }
    assert_eq!(names(&mut app), ["hud", "level 2"]);
}
