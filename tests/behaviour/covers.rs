//! Toasts and windows, and the game that goes on under them.

use statemachine::{AnyState, Next, Status, machine};

#[machine(
    context(lap: f32), update(dt: f32), clock = update.dt, event(key: char), any(push(Toast, Badge)),
    anim = query() -> &str { "idle" }, title = query() -> &str { "none" },
)]
enum Game {
    #[state(initial, children(Lap), push(Chat), title = "race")]
    Race,
    #[state(after(lap, goto(Lap)), on(event('a'), stay), push(Picker), anim = "run")]
    Lap,
    #[state(through(update, anim), timed)]
    Chat,
    #[state(through(update), timed)]
    Picker,
    #[state(transparent, through, after(2.0, pop))]
    Toast,
    #[state(through, title = "badge")]
    Badge,

    #[state(initial, after(1.0, push(Tip)), push(Map), while_paused(update))]
    Idle,
    #[state(initial, after(1.0, push(Tip)), push(Chat))]
    Lobby,
    #[state(pop)]
    Map,
    Tip,
}

impl GameHooks for Race {}
impl GameHooks for Lap {}
impl GameHooks for Idle {}
impl GameHooks for Lobby {}
impl GameHooks for Map {}

impl GameHooks for Toast {
    fn anim(&self) -> &str {
        "never asked"
    }
}

fn ids(game: &GameMachine) -> Vec<GameId> {
    game.stack().map(Game::id).collect()
}

fn race_under_toast() -> GameMachine {
    let mut game = GameMachine::starting_at(Race);
    game.apply(AnyState::push(Toast), 1.0);
    game
}

#[test]
fn a_toast_lasts_two_seconds_however_often_the_game_steps() {
    for (lap, hz) in [(0.1, 60), (0.05, 60), (0.05, 30), (0.03, 30), (0.0, 144)] {
        let mut game = race_under_toast();
        let closes = |_: &u32| (game.update(1.0 / hz as f32, lap), !game.is_active::<Toast>()).1;
        assert_eq!((1..1000).find(closes), Some(2 * hz));
    }
}

#[test]
fn a_bare_through_lets_events_and_queries_by() {
    let mut game = race_under_toast();
    assert_eq!(['a', 'b'].map(|key| game.event(key, 1.0)), [Status::Stayed, Status::Unhandled]);
    assert_eq!((game.anim(), game.title()), (Some("run"), Some("race")));
}

#[test]
fn a_covers_variant_answers_before_the_layers_below() {
    let mut game = race_under_toast();
    game.apply(AnyState::push(Badge), 1.0);
    assert_eq!((game.anim(), game.title()), (Some("run"), Some("badge")));
}

#[test]
fn a_query_goes_through_only_the_covers_that_name_it() {
    let mut game = race_under_toast();
    game.apply(Next::<Game, Race>::push(Chat), 1.0);
    assert_eq!((game.anim(), game.title()), (Some("run"), Some("none")));
    game.apply(Next::<Game, Lap>::push(Picker), 1.0);
    assert_eq!(game.anim(), Some("idle"));
}

#[test]
fn an_update_goes_on_to_a_parents_window_but_not_to_one_that_closed() {
    let mut game = race_under_toast();
    game.apply(Next::<Game, Race>::push(Chat), 1.0);
    assert_eq!(game.update(0.5, 0.5), Status::Changed);
    assert_eq!(game.find::<Chat>().unwrap().elapsed, 0.5);

    game.apply(Next::<Game, Lap>::push(Picker), 1.0);
    game.update(0.5, 0.5);
    assert_eq!(ids(&game), [GameId::Race, GameId::Lap, GameId::Toast]);
    assert_eq!(game.find::<Lap>().unwrap().elapsed, 0.0);
    assert_eq!(game.find::<Toast>().unwrap().elapsed, 1.0);
}

#[test]
fn a_timers_push_waits_under_a_cover_that_lets_time_through() {
    let mut game = GameMachine::starting_at(Lobby);
    game.apply(Next::<Game, Lobby>::push(Chat), 1.0);
    assert_eq!(game.update(5.0, 1.0), Status::Stayed);
    assert_eq!(game.find::<Lobby>().unwrap().elapsed, 5.0);
}

#[test]
fn a_timers_push_waits_while_paused_and_comes_when_the_cover_has_gone() {
    let mut game = GameMachine::starting_at(Idle);
    game.apply(Next::<Game, Idle>::push(Map), 1.0);
    assert_eq!(game.update(5.0, 1.0), Status::Stayed);
    game.apply(Next::<Game, Map>::pop(), 1.0);
    game.update(0.0, 1.0);
    assert_eq!(ids(&game), [GameId::Idle, GameId::Tip]);
}

#[test]
fn a_timers_push_goes_beneath_an_overlay() {
    let mut game = GameMachine::starting_at(Lobby);
    game.apply(AnyState::push(Toast), 1.0);
    game.update(1.0, 1.0);
    assert_eq!(ids(&game), [GameId::Lobby, GameId::Tip, GameId::Toast]);
    assert_eq!(game.find::<Toast>().unwrap().elapsed, 1.0);
}
