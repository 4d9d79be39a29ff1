//! Triggers in `any(..)`.

use statemachine::{Change, Next, Status, machine};

use crate::log::{during, impl_for, log, ran};

#[derive(Clone, Copy)]
struct World {
    is_dead: bool,
    is_bored: bool,
    is_unplugged: bool,
    is_offline: bool,
    is_over: bool,
}

#[machine(
    context(w: &World), update(pause: bool), event(key: char), on_change = note, output = char,
    any(
        when(w.is_unplugged, push(Unplugged)),
        when(w.is_dead, goto(Dead)),
        when(w.is_bored, reset(Idle)),
        when(w.is_offline, push(Offline)),
        when(w.is_over, quit('!')),
        on(update(true), push(Paused)),
        on(event('h'), goto(Hurt { by: key })),
        on(event('s'), stay),
        on(event(digit @ '0'..='9'), quit(digit)),
    ),
)]
enum Hero {
    #[state(initial)]
    Idle,
    #[state(initial, on(event('c'), goto(Choose)), on(event('1'), stay))]
    Walk,
    #[state(when(true, goto(Idle)))]
    Choose,
    Hurt {
        by: char,
    },
    #[state(on(event('h'), stay))]
    Dead,
    #[state(when(!w.is_unplugged, pop))]
    Unplugged,
    #[state(through)]
    Offline,
    Paused,
}

fn note(change: Change<HeroId>, _: &World) {
    log(format!("{} {}", change.step, change.to.map_or("", HeroId::name)));
}

impl_for!(HeroHooks: Walk, Dead, Offline => {
    fn update(&mut self, _: bool, _: &World) -> Next<Hero, Self> {
        ran(self, "update");
        Next::stay()
    }
});

const FINE: World = World {
    is_dead: false,
    is_bored: false,
    is_unplugged: false,
    is_offline: false,
    is_over: false,
};

fn updates(hero: &mut HeroMachine, world: World) -> [String; 2] {
    [(); 2].map(|()| during(|| hero.update(false, &world)))
}

fn walking() -> HeroMachine {
    HeroMachine::starting_at(Walk)
}

#[test]
fn a_when_comes_before_all_states_and_rests_while_its_target_is_there() {
    let dead = World { is_dead: true, ..FINE };
    assert_eq!(updates(&mut walking(), dead), ["goto Dead", "Dead.update"]);
}

#[test]
fn a_goto_that_rests_hides_a_later_reset_but_no_push() {
    let (hero, dead) = (&mut walking(), World { is_dead: true, is_bored: true, ..FINE });
    assert_eq!(updates(hero, dead), ["goto Dead", "Dead.update"]);
    let offline = World { is_offline: true, ..dead };
    assert_eq!(updates(hero, offline), ["push Offline", "Dead.update, Offline.update"]);
}

#[test]
fn a_push_that_rests_hides_nothing_and_a_goto_acts_beneath_it() {
    let (hero, unplugged) = (&mut walking(), World { is_unplugged: true, ..FINE });
    assert_eq!(updates(hero, unplugged), ["push Unplugged", ""]);
    assert_eq!(updates(hero, World { is_dead: true, ..unplugged }), ["goto Dead", ""]);
    assert_eq!(updates(hero, World { is_dead: true, ..FINE }), ["pop Dead", "Dead.update"]);
}

#[test]
fn an_overlay_gets_the_update_in_which_a_goto_acts_beneath_it() {
    let (hero, offline) = (&mut walking(), World { is_offline: true, ..FINE });
    assert_eq!(hero.decide(&offline), Status::Changed);
    let [first, _] = updates(hero, World { is_dead: true, ..offline });
    assert_eq!(first, "goto Dead, Offline.update");
}

#[test]
fn on_arrival_a_push_waits_until_the_choice_is_made() {
    let log = during(|| walking().event('c', &World { is_unplugged: true, ..FINE }));
    assert_eq!(log, "goto Choose, goto Idle, push Unplugged");
}

#[test]
fn on_arrival_a_goto_comes_before_the_choice() {
    let log = during(|| walking().event('c', &World { is_dead: true, ..FINE }));
    assert_eq!(log, "goto Choose, goto Dead");
}

#[test]
fn an_updates_on_comes_before_all_states_and_opens_its_overlay_once() {
    let mut hero = walking();
    assert_eq!([(); 2].map(|()| during(|| hero.update(true, &FINE))), ["push Paused", ""]);
}

#[test]
fn an_event_gets_there_once_all_states_have_passed_it() {
    let statuses = ['1', '2', 's', '?'].map(|key| walking().event(key, &FINE));
    assert_eq!(statuses, [Status::Stayed, Status::Quit('2'), Status::Stayed, Status::Unhandled]);

    let (mut hero, dead) = (walking(), &World { is_dead: true, ..FINE });
    assert_eq!(hero.decide(dead), Status::Changed);
    assert_eq!(hero.event('h', dead), Status::Stayed);
}

#[test]
fn an_event_gets_there_under_any_cover_and_takes_no_step_that_apply_would_refuse() {
    let mut hero = walking();
    assert_eq!(hero.update(true, &FINE), Status::Changed);
    assert_eq!([(); 2].map(|()| hero.event('h', &FINE)), [Status::Changed, Status::Stayed]);
    assert_eq!((hero.find::<Hurt>().unwrap().by, hero.id()), ('h', Some(HeroId::Paused)));
}

#[test]
fn a_stopped_machine_asks_none() {
    let (mut hero, dead) = (HeroMachine::default(), &World { is_dead: true, ..FINE });
    let statuses = [hero.update(true, dead), hero.event('h', dead), hero.decide(dead)];
    assert_eq!(statuses, [Status::Stopped; 3]);
}

#[test]
fn a_quit_ends_the_call_that_asks_it() {
    let over = &World { is_over: true, ..FINE };
    assert_eq!([walking().update(true, over), walking().event('c', over)], [Status::Quit('!'); 2]);
}
