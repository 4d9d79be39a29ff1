//! `error = E`.

use statemachine::{Next, Status, machine};

use crate::log::{during, log_lifecycle, ran};

#[machine(error = Failed, update(level: &str), event(), render(), save = broadcast())]
enum Screen {
    #[state(initial, goto(Level), push(Picker))]
    Menu,
    Level {
        number: u8,
    },
    #[state(transparent, through(update, event), pop(&'static str))]
    Picker,
}

#[derive(Debug, PartialEq)]
struct Failed(&'static str);

impl Level {
    fn load(name: &str) -> Result<Self, Failed> {
        let number = name.parse().map_err(|_| Failed("load"))?;
        Ok(Self { number })
    }
}

impl ScreenHooks for Menu {
    log_lifecycle!();

    fn update(&mut self, level: &str) -> Result<Next<Screen, Self>, Failed> {
        Ok(Next::goto(Level::load(level)?))
    }

    fn event(&mut self) -> Result<Next<Screen, Self>, Failed> {
        Err(Failed("event"))
    }

    fn render(&self) -> Result<(), Failed> {
        Err(Failed("render"))
    }

    fn save(&mut self) -> Result<(), Failed> {
        Err(Failed("save"))
    }
}

impl ScreenReceive<&'static str> for Menu {
    fn receive(&mut self, level: &'static str) -> Result<Next<Screen, Self>, Failed> {
        Ok(Next::goto(Level::load(level)?))
    }
}

impl ScreenHooks for Picker {
    log_lifecycle!();

    fn update(&mut self, _: &str) -> Result<Next<Screen, Self>, Failed> {
        ran(self, "update");
        Ok(Next::stay())
    }

    fn render(&self) -> Result<(), Failed> {
        ran(self, "render");
        Ok(())
    }

    fn save(&mut self) -> Result<(), Failed> {
        ran(self, "save");
        Ok(())
    }
}

fn picking() -> ScreenMachine {
    ScreenMachine::from_stack([Menu.into(), Picker.into()]).unwrap()
}

#[test]
fn a_failed_constructor_loses_nothing() {
    let mut game = ScreenMachine::start(Menu);
    assert_eq!(during(|| assert_eq!(game.update("?"), Err(Failed("load")))), "");
    assert_eq!(game.update("3"), Ok(Status::Changed));
    assert_eq!(game.find::<Level>().unwrap().number, 3);
}

#[test]
fn an_error_ends_the_call_and_leaves_the_stack() {
    let mut game = picking();
    let hooks_after_the_errors = during(|| {
        assert_eq!(game.update("?"), Err(Failed("load")));
        assert_eq!(game.event(), Err(Failed("event")));
        assert_eq!(game.render(), Err(Failed("render")));
        assert_eq!(game.save(), Err(Failed("save")));
    });
    assert_eq!(hooks_after_the_errors, "");
    assert_eq!(game.depth(), 2);
}

#[test]
fn a_state_whose_receive_fails_still_resumes() {
    let mut game = picking();
    let pop = Next::<Screen, Picker>::pop_with("?");
    assert_eq!(
        during(|| assert_eq!(game.apply(pop), Err(Failed("load")))),
        "Picker.exit, Menu.resume"
    );
    assert_eq!(game.id(), Some(ScreenId::Menu));
}

#[test]
fn default_hooks_succeed() {
    let mut game = ScreenMachine::from_stack([Level { number: 1 }.into()]).unwrap();
    assert_eq!(game.update(""), Ok(Status::Stayed));
    assert_eq!(game.event(), Ok(Status::Unhandled));
    assert_eq!((game.render(), game.save()), (Ok(()), Ok(())));
}

#[test]
fn a_stopped_machine_is_no_error() {
    let mut game = ScreenMachine::default();
    assert_eq!(game.update("?"), Ok(Status::Stopped));
    assert_eq!(game.render(), Ok(()));
}

#[test]
fn the_error_may_be_a_trait_object() {
    type Error = Box<dyn std::error::Error>;

    #[machine(error = Error, event(line: &str))]
    enum Prompt {
        #[state(initial)]
        Asking { age: u8 },
    }
    impl PromptHooks for Asking {
        fn event(&mut self, line: &str) -> Result<Next<Prompt, Self>, Error> {
            self.age = line.parse()?;
            Ok(Next::stay())
        }
    }

    let mut prompt = PromptMachine::start(Asking { age: 0 });
    assert!(prompt.event("old").unwrap_err().is::<std::num::ParseIntError>());
    assert_eq!(prompt.event("9").unwrap(), Status::Stayed);
    assert_eq!(prompt.find::<Asking>().unwrap().age, 9);
}
