//! `any(push(..))`.

use statemachine::{AnyState, Next, Status, machine};

use crate::log::impl_for;

type Log = Vec<String>;

#[machine(context(log: &mut Log), any(push(NoPad, Console), reset(Menu)))]
enum Screen {
    #[state(initial, goto(Playing))]
    Menu,
    #[state(push(Paused))]
    Playing,
    #[state(pop)]
    Paused,
    #[state(goto(Pairing), pop)]
    NoPad,
    #[state(pop)]
    Pairing,
    #[state(pop)]
    Console,
}

impl_for!(ScreenHooks: Menu, Playing, Paused, NoPad, Pairing, Console => {
    fn pause(&mut self, log: &mut Log) {
        log.push(format!("{}.pause", <Self as statemachine::State<Screen>>::ID));
    }

    fn resume(&mut self, log: &mut Log) {
        log.push(format!("{}.resume", <Self as statemachine::State<Screen>>::ID));
    }
});

fn names(game: &ScreenMachine) -> Vec<&'static str> {
    game.stack().map(|state| state.id().name()).collect()
}

#[test]
fn an_overlay_closes_nothing_and_opens_once() {
    let log = &mut Log::new();
    let mut game = ScreenMachine::from_stack([Playing.into(), Paused.into()]).unwrap();
    assert_eq!(game.apply(AnyState::push(NoPad), log), Status::Changed);
    game.apply(Next::<Screen, NoPad>::goto(Pairing), log);
    assert_eq!(game.apply(AnyState::push(NoPad), log), Status::Refused);
    assert_eq!(game.apply(AnyState::push(Console), log), Status::Changed);
    assert_eq!(names(&game), ["Playing", "Paused", "Pairing", "Console"]);
    assert_eq!(ScreenMachine::GRAPH.max_depth(), Some(4));
}

#[test]
fn steps_beneath_leave_it_standing_and_resume_nothing() {
    let log = &mut Log::new();
    let mut game = ScreenMachine::from_stack([Menu.into(), NoPad.into()]).unwrap();
    game.apply(Next::<Screen, Menu>::goto(Playing), log);
    game.apply(Next::<Screen, Playing>::push(Paused), log);
    assert_eq!(names(&game), ["Playing", "Paused", "NoPad"]);
    game.apply(Next::<Screen, Paused>::pop(), log);
    assert_eq!(names(&game), ["Playing", "NoPad"]);
    assert_eq!(*log, ["Playing.pause", "Paused.pause"]);
}

#[test]
fn a_reset_from_outside_looks_under_it_and_closes_it() {
    let log = &mut Log::new();
    let mut game = ScreenMachine::from_stack([Menu.into(), NoPad.into()]).unwrap();
    assert_eq!(game.apply(AnyState::reset(Menu), log), Status::Refused);
    game.apply(Next::<Screen, Menu>::goto(Playing), log);
    assert_eq!(game.apply(AnyState::reset(Menu), log), Status::Changed);
    assert_eq!(names(&game), ["Menu"]);
}

#[test]
fn a_stored_stack_has_it_once_and_never_at_the_bottom() {
    let refused = |states: Vec<Screen>| ScreenMachine::from_stack(states).err().map(|it| it.index);
    assert_eq!(refused(vec![NoPad.into()]), Some(0));
    assert_eq!(refused(vec![Menu.into(), NoPad.into(), Pairing.into()]), Some(2));
    assert_eq!(refused(vec![Playing.into(), NoPad.into(), Paused.into()]), Some(2));
}

#[test]
fn its_pop_is_drawn_to_any_state() {
    assert!(ScreenMachine::GRAPH.mermaid().to_string().contains("s_Pairing --> any: pop"));
}

mod toast {
    use statemachine::{AnyState, machine};

    #[machine(clock = update, any(push(Toast)))]
    enum Screen {
        #[state(initial, after(2, goto(Results)))]
        Race,
        Results,
        #[state(transparent, through(update), after(3, pop))]
        Toast,
    }

    #[test]
    fn it_outlasts_the_race_and_gets_the_update_that_ends_that() {
        let mut game = ScreenMachine::start(Race);
        game.apply(AnyState::push(Toast));
        assert!(game.find::<Race>().is_some() && !game.is_active::<Race>());

        let mut update = || {
            game.update();
            (game.find::<Results>().is_some(), game.find::<Toast>().map(|toast| toast.elapsed))
        };
        let seen = [update(), update(), update()];
        assert_eq!(seen, [(false, Some(1)), (true, Some(2)), (true, None)]);
    }
}
