//! A machine that pops so many types that their tree is split into several structs.

use statemachine::{Next, machine};

/// `N` tells the types apart, and the lifetime makes the machine generic.
#[derive(Clone, PartialEq, Eq, Debug)]
struct Answer<'a, const N: u32>(&'a str);

macro_rules! dialogs {
    ($($number:literal)*) => {
        #[machine(context(heard: &mut Vec<(u32, String)>))]
        #[derive(Clone, PartialEq)]
        enum Game<'a> {
            #[state(initial, push(Dialog))]
            Hub { name: &'a str },
            #[state($(pop(Answer<'a, $number>)),*)]
            Dialog,
        }

        #[test]
        fn each_value_arrives_as_its_own_type() {
            let mut heard = Vec::new();
            let mut game = GameMachine::start(Hub { name: "hub" }, &mut heard);
            $(
                let pop = Next::<Game, Dialog>::pop_with(Answer::<$number>("yes"));
                assert!(pop == pop.clone() && pop != Next::pop_with(Answer::<$number>("no")));
                game.apply(Next::<Game, Hub>::push(Dialog), &mut heard);
                game.apply(pop, &mut heard);
            )*
            assert_eq!(heard, [$(($number, "hub: yes".to_owned())),*]);
        }
    };
}

dialogs!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20);

impl<'a> GameHooks<'a> for Hub<'a> {}
impl GameHooks<'_> for Dialog {}

impl<'a, const N: u32> GameReceive<'a, Answer<'a, N>> for Hub<'a> {
    fn receive(
        &mut self,
        answer: Answer<'a, N>,
        heard: &mut Vec<(u32, String)>,
    ) -> Next<Game<'a>, Self> {
        heard.push((N, format!("{}: {}", self.name, answer.0)));
        Next::stay()
    }
}
