//! Parents that lend, push and receive, in layers that take edges while they are paused.

use super::Mark;
use crate::script::fallible as mode;
use crate::scripted::prelude::*;

game! {
    #[machine(context(script: &mut Script), output = u32, error = Fault, any(reset(Title), quit))]
    enum Game {
        #[state(initial, goto(World), push(Buy))]
        Title,
        #[state(initial, children(Explore, Combat), lend, push(Chat), goto(World, Combat, Walk))]
        World { mark: Mark },
        #[state(children(Idle, Walk), push(Shop), goto(Combat, Explore))]
        Explore,
        #[state(goto(Walk, Combat(Parcel)), push(Tip))]
        #[derive(Default)]
        Idle { mark: Mark },
        #[state(goto(Idle, Explore), push(Dialog))]
        Walk { mark: Mark },
        #[state(children(Chase, Attack), lend, goto(Walk(Parcel), Attack), push(Dialog))]
        Combat { mark: Mark },
        #[state(goto(Attack), push(Tip))]
        Chase,
        #[state(goto(Chase, Idle, Title), reset(World))]
        Attack { mark: Mark },
        #[state(transparent, through(update, event), pop, pop(Answer), goto(Emotes))]
        Chat { mark: Mark },
        #[state(through(event), pop(Score), push(Dialog))]
        Emotes,
        #[state(children(Browse, Buy), through(update), pop, push(Dialog))]
        Shop,
        #[state(transparent, goto(Buy), pop(Score))]
        Browse,
        #[state(through(event), goto(Browse, Tip), push(Tip))]
        Buy { mark: Mark },
        #[state(transparent = Dialog::is_even, through(event), pop(Answer))]
        Dialog { mark: Mark },
        #[state(through(update), pop)]
        Tip,
    }
}

impl Dialog {
    fn is_even(&self) -> bool {
        self.mark.get().is_multiple_of(2)
    }
}

scripted! {
    output: u32;
    initial: [Title, World];
    any: [], [Reset(Title), Quit];

    Title: GameHooks() + GameReceive<Score>, [], [Goto(World), Push(Buy)];
    World { mark }: GameHooks() + GameReceive<Answer> + GameReceive<Score>, [Lend],
        [Push(Chat), Goto(World), Goto(Combat), Goto(Walk), Quit];
    Explore in World: WorldHooks(world: World) + WorldReceive<Score>, [],
        [Push(Shop), Goto(Combat), Goto(Explore)];
    Idle { mark } in Explore: WorldHooks(world: World), [],
        [Goto(Walk), GotoWith(Combat), Push(Tip)];
    Walk { mark } in Explore: WorldHooks(world: World) + WorldReceive<Answer>, [],
        [GotoInto(Idle), Goto(Explore), Push(Dialog), Reset(Title)];
    Combat { mark } in World: WorldHooks(world: World) + WorldReceive<Answer>, [Lend],
        [GotoWith(Walk), Goto(Attack), Push(Dialog)];
    Chase in Combat: CombatHooks(world: World, combat: Combat), [], [Goto(Attack), Push(Tip)];
    Attack { mark } in Combat: CombatHooks(world: World, combat: Combat), [],
        [Goto(Chase), GotoInto(Idle), GotoInto(Title), Reset(World)];
    Chat { mark }: GameHooks(), [Transparent, Through(Update), Through(Event)],
        [Pop, PopWith(Answer), Goto(Emotes)];
    Emotes: GameHooks() + GameReceive<Answer>, [Through(Event)], [PopWith(Score), Push(Dialog)];
    Shop: GameHooks() + GameReceive<Answer>, [Through(Update)], [Pop, Push(Dialog)];
    Browse in Shop: GameHooks(), [Transparent], [Goto(Buy), PopWith(Score)];
    Buy { mark } in Shop: GameHooks(), [Through(Event)], [Goto(Browse), Goto(Tip), Push(Tip)];
    Dialog { mark }: GameHooks(), [TransparentIfEven, Through(Event)], [PopWith(Answer)];
    Tip: GameHooks(), [Through(Update)], [Pop];
}

#[test]
fn follows_the_model() {
    check::<GameMachine>(&[
        Case::BASIC,
        Case::STACK,
        Case::FAILURE,
        Case::HIERARCHY,
        Case::PAUSED_PARENTS,
    ]);
}
