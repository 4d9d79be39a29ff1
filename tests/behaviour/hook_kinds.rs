//! Whom each of the five kinds of hook reaches, and what it does by default.

use statemachine::{Next, Status, machine};

use crate::log::{during, impl_for, ran};

#[machine(
    update(),
    fixed = update(),
    event(handler: &str),
    render(),
    resize = broadcast(),
    title = query() -> &'static str,
)]
enum Screen {
    #[state(initial, push(Map))]
    Desktop,
    #[state(push(Hud))]
    Map,
    #[state(transparent, through(update, event), goto(Blank))]
    Hud,
    Blank,
}

impl_for!(ScreenHooks: Desktop, Map, Hud => {
    fn update(&mut self) -> Next<Screen, Self> {
        ran(self, "update");
        Next::stay()
    }

    fn fixed(&mut self) -> Next<Screen, Self> {
        ran(self, "fixed");
        Next::pass()
    }

    fn event(&mut self, handler: &str) -> Next<Screen, Self> {
        ran(self, "event");
        if handler == self.title() { Next::stay() } else { Next::pass() }
    }

    fn render(&self) {
        ran(self, "render");
    }

    fn resize(&mut self) {
        ran(self, "resize");
    }

    fn title(&self) -> &'static str {
        <Self as statemachine::State<Screen>>::ID.name()
    }
});

impl ScreenHooks for Blank {
    fn title(&self) -> &'static str {
        "untitled"
    }
}

fn game_under(top: impl Into<Screen>) -> ScreenMachine {
    ScreenMachine::from_stack([Desktop.into(), Map.into(), top.into()]).unwrap()
}

#[test]
fn update_goes_up_from_the_lowest_layer_reached() {
    assert_eq!(during(|| game_under(Hud).update()), "Map.update, Hud.update");
}

#[test]
fn a_second_hook_of_a_kind_has_its_own_reach() {
    assert_eq!(during(|| game_under(Hud).fixed()), "Hud.fixed");
}

#[test]
fn an_update_that_passes_has_stayed() {
    assert_eq!(game_under(Hud).fixed(), Status::Stayed);
}

#[test]
fn an_event_goes_down_until_a_state_does_not_pass() {
    let mut game = game_under(Hud);
    assert_eq!(during(|| assert_eq!(game.event("Hud"), Status::Stayed)), "Hud.event");
    assert_eq!(during(|| assert_eq!(game.event("Map"), Status::Stayed)), "Hud.event, Map.event");
}

#[test]
fn an_event_that_all_states_in_reach_pass_is_unhandled() {
    assert_eq!(game_under(Hud).event("Desktop"), Status::Unhandled);
}

#[test]
fn render_goes_up_from_the_highest_opaque_layer() {
    assert_eq!(during(|| game_under(Hud).render()), "Map.render, Hud.render");
}

#[test]
fn a_broadcast_reaches_every_state_from_the_bottom() {
    assert_eq!(during(|| game_under(Hud).resize()), "Desktop.resize, Map.resize, Hud.resize");
}

#[test]
fn a_query_asks_the_top_state() {
    assert_eq!(game_under(Hud).title(), Some("Hud"));
    assert_eq!(ScreenMachine::default().title(), None);
}

#[test]
fn by_default_update_stays_and_event_passes() {
    let mut game = game_under(Blank);
    assert_eq!(game.update(), Status::Stayed);
    assert_eq!(game.event("untitled"), Status::Unhandled);
    assert_eq!(during(|| game.render()), "");
    assert_eq!(during(|| game.resize()), "Desktop.resize, Map.resize");
}
