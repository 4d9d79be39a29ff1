//! Hooks take the user's own parameters.

use std::fmt::Write;

use statemachine::{Next, Status, machine};

use crate::log::impl_for;

#[test]
fn an_event_that_reaches_one_state_may_be_owned() {
    #[machine(event(line: String))]
    enum Console {
        #[state(initial, push(Prompt))]
        Shell,
        Prompt {
            history: Vec<String>,
        },
    }
    impl ConsoleHooks for Shell {
        fn event(&mut self, line: String) -> Next<Console, Self> {
            Next::push(Prompt { history: vec![line] })
        }
    }
    impl ConsoleHooks for Prompt {
        fn event(&mut self, line: String) -> Next<Console, Self> {
            self.history.push(line);
            Next::stay()
        }
    }

    let mut console = ConsoleMachine::start(Shell);
    console.event("look".to_owned());
    console.event("go".to_owned());
    assert_eq!(console.find::<Prompt>().unwrap().history, ["look", "go"]);
}

#[test]
fn context_comes_last_and_may_be_copy_shared_or_exclusive() {
    #[machine(context(frame: u32, name: &str, out: &mut Vec<String>), update(dt: u8))]
    enum Door {
        #[state(initial, goto(Open))]
        Shut,
        Open,
    }
    impl DoorHooks for Shut {
        fn update(
            &mut self,
            dt: u8,
            frame: u32,
            name: &str,
            out: &mut Vec<String>,
        ) -> Next<Door, Self> {
            out.push(format!("{name} moves {dt} at {frame}"));
            Next::goto(Open)
        }

        fn exit(&mut self, frame: u32, name: &str, out: &mut Vec<String>) {
            out.push(format!("{name} creaks at {frame}"));
        }
    }
    impl DoorHooks for Open {
        fn enter(&mut self, frame: u32, name: &str, out: &mut Vec<String>) {
            out.push(format!("{name} opens at {frame}"));
        }
    }

    let mut out = Vec::new();
    DoorMachine::start(Shut, 0, "gate", &mut out).update(5, 1, "gate", &mut out);
    assert_eq!(out, ["gate moves 5 at 1", "gate creaks at 1", "gate opens at 1"]);
}

#[test]
fn lifetimes_may_be_elided_or_hidden() {
    struct Ctx<'a, 'b> {
        score: &'a mut usize,
        names: &'b mut Vec<&'b str>,
    }
    #[derive(Clone, Copy)]
    struct Input<'a>(&'a str);

    #[machine(
        context(ctx: &mut Ctx, spare: &mut Ctx<'_, '_>),
        update(input: Input, words: &[&str]),
    )]
    enum Quiz {
        #[state(initial, push(Hint))]
        Ask,
        #[state(through(update), pop(usize))]
        Hint,
    }
    impl QuizHooks for Ask {}
    impl QuizHooks for Hint {
        fn update(
            &mut self,
            input: Input,
            words: &[&str],
            ctx: &mut Ctx,
            _: &mut Ctx,
        ) -> Next<Quiz, Self> {
            ctx.names.push("hint");
            Next::pop_with(input.0.len() + words.len())
        }
    }
    impl QuizReceive<usize> for Ask {
        fn receive(&mut self, points: usize, _: &mut Ctx, spare: &mut Ctx) -> Next<Quiz, Self> {
            *spare.score += points;
            Next::stay()
        }
    }

    let ctx = &mut Ctx { score: &mut 0, names: &mut Vec::new() };
    let spare = &mut Ctx { score: &mut 0, names: &mut Vec::new() };
    let mut quiz = QuizMachine::start(Ask, ctx, spare);
    quiz.apply(Next::<Quiz, Ask>::push(Hint), ctx, spare);
    quiz.update(Input("abc"), &["d"], ctx, spare);
    assert_eq!((ctx.names.len(), *spare.score), (1, 4));
}

#[test]
fn parameters_may_be_impl_trait() {
    #[machine(context(sound: &mut impl Write), render(out: &mut impl Write))]
    enum Screen {
        #[state(initial, push(Hud))]
        Level,
        #[state(transparent)]
        Hud,
    }
    impl ScreenHooks for Level {
        fn update(&mut self, _: &mut impl Write) -> Next<Screen, Self> {
            Next::push(Hud)
        }

        fn render(&self, out: &mut impl Write) {
            out.write_str("level").unwrap();
        }
    }
    impl ScreenHooks for Hud {
        fn enter(&mut self, sound: &mut impl Write) {
            sound.write_str("beep").unwrap();
        }

        fn render(&self, out: &mut impl Write) {
            out.write_str("+hud").unwrap();
        }
    }

    let (mut sound, mut out) = (String::new(), String::new());
    let mut game = ScreenMachine::start(Level, &mut sound);
    assert_eq!(game.update(&mut sound), Status::Changed);
    game.render(&mut out);
    assert_eq!([sound, out], ["beep", "level+hud"]);
}

#[test]
fn parameters_may_be_dyn_trait() {
    #[machine(context(sound: &mut dyn Write), render(out: &mut dyn Write))]
    enum Screen {
        #[state(initial, push(Hud))]
        Level,
        #[state(transparent)]
        Hud,
    }
    impl_for!(ScreenHooks: Level, Hud => {
        fn enter(&mut self, sound: &mut dyn Write) {
            sound.write_char('!').unwrap();
        }

        fn render(&self, out: &mut dyn Write) {
            out.write_char('#').unwrap();
        }
    });

    let (mut sound, mut out) = (String::new(), String::new());
    let mut game = ScreenMachine::start(Level, &mut sound);
    game.apply(Next::<Screen, Level>::push(Hud), &mut sound);
    game.render(&mut out);
    assert_eq!([sound, out], ["!!", "##"]);
}

#[test]
fn render_may_take_mut_self() {
    #[machine(draw = render(&mut self, total: &mut u32))]
    enum Screen {
        #[state(initial, push(Hud))]
        Level { frames: u32 },
        #[state(transparent)]
        Hud { frames: u32 },
    }
    impl_for!(ScreenHooks: Level, Hud => {
        fn draw(&mut self, total: &mut u32) {
            self.frames += 1;
            *total += self.frames;
        }
    });

    let stack = [Level { frames: 10 }.into(), Hud { frames: 0 }.into()];
    let mut game = ScreenMachine::from_stack(stack).unwrap();
    let mut total = 0;
    game.draw(&mut total);
    assert_eq!(total, 12);
    assert_eq!(game.find::<Level>().unwrap().frames, 11);
}

#[test]
fn a_query_may_borrow_from_the_state_and_not_from_its_arguments() {
    #[machine(title = query() -> &str, item = query(prefix: &str) -> Option<&String>)]
    enum Screen {
        #[state(initial)]
        Shop { name: String, items: Vec<String> },
    }
    impl ScreenHooks for Shop {
        fn title(&self) -> &str {
            &self.name
        }

        fn item(&self, prefix: &str) -> Option<&String> {
            self.items.iter().find(|item| item.starts_with(prefix))
        }
    }

    let items = vec!["axe".to_owned(), "bow".to_owned()];
    let game = ScreenMachine::start(Shop { name: "Smithy".to_owned(), items });
    let found = game.item(&String::from("b"));
    assert_eq!(game.title(), Some("Smithy"));
    assert_eq!(found.flatten().unwrap(), "bow");
}

#[test]
fn a_named_update_hook_frees_the_name_update() {
    #[machine(tick = update(), update = query() -> u8)]
    enum Launcher {
        #[state(initial)]
        Waiting,
    }
    impl LauncherHooks for Waiting {
        fn update(&self) -> u8 {
            2
        }
    }

    let mut launcher = LauncherMachine::start(Waiting);
    assert_eq!((launcher.tick(), launcher.update()), (Status::Stayed, Some(2)));
}

#[test]
fn only_the_hook_that_goes_through_needs_copy_parameters() {
    #[machine(update(), event(line: String), echo = query(line: String) -> String)]
    enum Console {
        #[state(initial, push(Prompt))]
        Shell,
        #[state(through(update))]
        Prompt,
    }
    impl_for!(ConsoleHooks: Shell, Prompt => {
        fn echo(&self, line: String) -> String {
            line
        }
    });

    let mut console = ConsoleMachine::from_stack([Shell.into(), Prompt.into()]).unwrap();
    assert_eq!(console.event("look".to_owned()), Status::Unhandled);
    assert_eq!(console.echo("go".to_owned()).unwrap(), "go");
}

#[test]
fn a_query_may_borrow_inside_any_type() {
    #[machine(
        letters = query() -> std::str::Chars<'_>,
        words = query() -> Box<dyn Iterator<Item = &str> + '_>,
        beside = query(other: &'static str) -> (&str, &'static str),
    )]
    enum Screen {
        #[state(initial)]
        Sign { text: String },
    }
    impl ScreenHooks for Sign {
        fn letters(&self) -> std::str::Chars<'_> {
            self.text.chars()
        }

        fn words(&self) -> Box<dyn Iterator<Item = &str> + '_> {
            Box::new(self.text.split(' '))
        }

        fn beside(&self, other: &'static str) -> (&str, &'static str) {
            (&self.text, other)
        }
    }

    let game = ScreenMachine::start(Sign { text: "no entry".into() });
    assert_eq!(game.letters().unwrap().count(), 8);
    assert_eq!(game.words().unwrap().last(), Some("entry"));
    assert_eq!(game.beside("exit"), Some(("no entry", "exit")));
}
