//! Functions that several states share, written against the public bounds.

use statemachine::{
    CanGoto, CanGotoInto, CanGotoWith, CanPop, CanPopWith, CanPush, CanQuit, CanReset, Next, State,
    Step, machine,
};

use crate::log::impl_for;

#[machine]
enum Player {
    #[state(initial, goto(Hurt(u8)), push(Emote), reset(Idle), quit)]
    Idle,
    #[state(initial, goto(Hurt(u8)), push(Emote), reset(Idle), quit)]
    Walk,
    Hurt {
        damage: u8,
    },
    #[state(pop, pop(char))]
    Emote,
}

impl_for!(PlayerHooks: Idle, Walk, Emote => {});

impl<S: CanPush<Player, Emote> + PlayerHooks> PlayerReceive<char> for S {
    fn receive(&mut self, _: char) -> Next<Player, Self> {
        Next::stay()
    }
}

impl From<Walk> for Hurt {
    fn from(_: Walk) -> Self {
        Self { damage: 1 }
    }
}

impl<S: State<Player>> From<(S, u8)> for Hurt {
    fn from((_, damage): (S, u8)) -> Self {
        Self { damage }
    }
}

fn damage_after<S: State<Player>>(state: S, next: Next<Player, S>) -> u8
where
    Player: From<S>,
{
    let mut player = PlayerMachine::from_stack([state.into()]).unwrap();
    player.apply(next);
    player.find::<Hurt>().unwrap().damage
}

#[test]
fn can_goto() {
    fn hurt<S: CanGoto<Player, Hurt>>() -> Next<Player, S> {
        Next::goto(Hurt { damage: 5 })
    }
    assert_eq!([damage_after(Idle, hurt()), damage_after(Walk, hurt())], [5, 5]);
}

#[test]
fn can_goto_into() {
    fn trip<S: CanGotoInto<Player, Hurt>>() -> Next<Player, S> {
        Next::goto_into::<Hurt>()
    }
    assert_eq!(damage_after(Walk, trip()), 1);
}

#[test]
fn can_goto_with() {
    fn hit<S: CanGotoWith<Player, Hurt>>(damage: u8) -> Next<Player, S> {
        Next::goto_with::<Hurt>(damage)
    }
    assert_eq!([damage_after(Idle, hit(2)), damage_after(Walk, hit(3))], [2, 3]);
}

#[test]
fn can_push_reset_and_quit() {
    fn shortcuts<S>() -> [Next<Player, S>; 3]
    where
        S: CanPush<Player, Emote> + CanReset<Player, Idle> + CanQuit<Player>,
    {
        [Next::push(Emote), Next::reset(Idle), Next::quit()]
    }
    let steps = [Step::Push, Step::Reset, Step::Quit].map(Some);
    assert_eq!(shortcuts::<Idle>().map(|next| next.step()), steps);
    assert_eq!(shortcuts::<Walk>().map(|next| next.step()), steps);
}

#[test]
fn can_pop_and_pop_with() {
    fn close<S: CanPop<Player> + CanPopWith<Player, char>>(key: Option<char>) -> Next<Player, S> {
        key.map_or_else(Next::pop, Next::pop_with)
    }
    assert_eq!(close::<Emote>(None).step(), Some(Step::Pop));
    assert_eq!(close::<Emote>(Some('x')).popped(), Some(&'x'));
}

#[test]
fn every_state_knows_its_id() {
    fn id_of<S: State<Player>>(_: &S) -> PlayerId {
        S::ID
    }
    assert_eq!([id_of(&Idle), id_of(&Emote)], [PlayerId::Idle, PlayerId::Emote]);
}
