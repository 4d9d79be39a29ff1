//! Parents and children in one layer: the classic statechart orders.

use statemachine::{Next, Status, machine};

use crate::log::{changed, during, impl_for, log_lifecycle, ran};

#[machine(update(ledge: bool), event(key: char), render(), on_change = changed)]
enum Player {
    #[state(initial, children(Grounded, Airborne), goto(Dead))]
    Alive {
        lives: u8,
    },
    #[state(children(Idle, Walk), goto(Grounded, Walk, Jump, Fall))]
    Grounded,
    #[state(goto(Walk, Grounded, Airborne))]
    #[derive(Default)]
    Idle {
        boredom: u8,
    },
    #[state(goto(Idle))]
    Walk,
    #[state(children(Jump, Fall))]
    Airborne,
    Jump,
    Fall,
    Dead {
        lives: u8,
    },
}

impl_for!(PlayerHooks: Alive, Walk, Airborne, Jump, Fall, Dead => {
    log_lifecycle!();

    fn update(&mut self, _: bool) -> Next<Player, Self> {
        ran(self, "update");
        Next::stay()
    }

    fn event(&mut self, _: char) -> Next<Player, Self> {
        ran(self, "event");
        Next::pass()
    }

    fn render(&self) {
        ran(self, "render");
    }
});

impl PlayerHooks for Grounded {
    log_lifecycle!();

    fn update(&mut self, ledge: bool) -> Next<Player, Self> {
        ran(self, "update");
        if ledge { Next::goto(Fall) } else { Next::stay() }
    }

    fn event(&mut self, key: char) -> Next<Player, Self> {
        ran(self, "event");
        if key == ' ' { Next::goto(Jump) } else { Next::pass() }
    }
}

impl PlayerHooks for Idle {
    log_lifecycle!();

    fn event(&mut self, _: char) -> Next<Player, Self> {
        Next::goto(Walk)
    }
}

impl From<Alive> for Dead {
    fn from(Alive { lives }: Alive) -> Self {
        Self { lives: lives - 1 }
    }
}

fn idle() -> PlayerMachine {
    PlayerMachine::start(Alive { lives: 3 })
}

fn walking() -> PlayerMachine {
    PlayerMachine::from_stack([Alive { lives: 3 }.into(), Grounded.into(), Walk.into()]).unwrap()
}

#[test]
fn entries_run_from_the_outside_in_through_default_first_children() {
    assert_eq!(during(idle), "Alive.enter, Grounded.enter, Idle.enter, start(>Idle)");
    assert_eq!(idle().find::<Idle>().unwrap().boredom, 0);
}

#[test]
fn exits_run_from_the_inside_out() {
    assert_eq!(during(|| walking().stop()), "Walk.exit, Grounded.exit, Alive.exit, stop(Walk>)");
}

#[test]
fn update_and_render_reach_a_parent_first() {
    assert_eq!(during(|| walking().update(false)), "Alive.update, Grounded.update, Walk.update");
    assert_eq!(during(|| walking().render()), "Alive.render, Walk.render");
}

#[test]
fn a_parent_that_takes_an_edge_in_update_forestalls_its_child() {
    assert_eq!(
        during(|| walking().update(true)),
        "Alive.update, Grounded.update, Walk.exit, Grounded.exit, Airborne.enter, Fall.enter, \
         goto(Walk>Fall)"
    );
}

#[test]
fn an_event_bubbles_outward() {
    assert_eq!(
        during(|| assert_eq!(walking().event('?'), Status::Unhandled)),
        "Walk.event, Grounded.event, Alive.event"
    );
}

#[test]
fn the_childs_edge_comes_before_the_parents() {
    let mut player = idle();
    assert_eq!(during(|| player.event(' ')), "Idle.exit, Walk.enter, goto(Idle>Walk)");
    player.event(' ');
    assert_eq!(player.id(), Some(PlayerId::Jump));
}

#[test]
fn a_goto_to_a_parent_enters_its_first_child_and_spares_the_common_ancestor() {
    let mut player = idle();
    assert_eq!(
        during(|| player.apply(Next::<Player, Idle>::goto(Airborne))),
        "Idle.exit, Grounded.exit, Airborne.enter, Jump.enter, goto(Idle>Jump)"
    );
    assert_eq!(player.find::<Alive>().unwrap().lives, 3);
}

#[test]
fn a_parent_that_goes_to_its_own_child_stays_active() {
    assert_eq!(
        during(|| walking().apply(Next::<Player, Grounded>::goto(Walk))),
        "Walk.exit, Walk.enter, goto(Walk>Walk)"
    );
}

#[test]
fn a_parent_that_goes_to_itself_enters_again() {
    assert_eq!(
        during(|| walking().apply(Next::<Player, Grounded>::goto(Grounded))),
        "Walk.exit, Grounded.exit, Grounded.enter, Idle.enter, goto(Walk>Idle)"
    );
}

#[test]
fn a_child_that_goes_to_its_parent_enters_it_again() {
    let mut player = idle();
    assert_eq!(
        during(|| player.apply(Next::<Player, Idle>::goto(Grounded))),
        "Idle.exit, Grounded.exit, Grounded.enter, Idle.enter, goto(Idle>Idle)"
    );
}

#[test]
fn a_parent_is_converted_once_its_children_have_left() {
    let mut player = walking();
    assert_eq!(
        during(|| player.apply(Next::<Player, Alive>::goto_into::<Dead>())),
        "Walk.exit, Grounded.exit, Alive.exit, Dead.enter, goto(Walk>Dead)"
    );
    assert_eq!(player.find::<Dead>().unwrap().lives, 2);
}
