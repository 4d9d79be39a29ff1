use statemachine::{Next, machine};

#[machine(event(key: char), render(frame: &mut Vec<String>))]
enum Screen {
    #[state(initial, goto(Playing), quit)]
    Menu,
    #[state(push(Paused), goto(Menu))]
    Playing { level: u32 },
    #[state(transparent, pop(Choice))]
    Paused,
}

enum Choice {
    Continue,
    GiveUp,
}

impl ScreenHooks for Menu {
    fn event(&mut self, key: char) -> Next<Screen, Self> {
        match key {
            's' => Next::goto(Playing { level: 1 }),
            'q' => Next::quit(),
            _ => Next::pass(),
        }
    }

    fn render(&self, frame: &mut Vec<String>) {
        frame.push("menu".into());
    }
}

impl ScreenHooks for Playing {
    fn event(&mut self, key: char) -> Next<Screen, Self> {
        match key {
            'p' => Next::push(Paused),
            _ => {
                self.level += 1;
                Next::stay()
            }
        }
    }

    fn render(&self, frame: &mut Vec<String>) {
        frame.push(format!("level {}", self.level));
    }
}

impl ScreenHooks for Paused {
    fn event(&mut self, key: char) -> Next<Screen, Self> {
        Next::pop_with(if key == 'g' { Choice::GiveUp } else { Choice::Continue })
    }

    fn render(&self, frame: &mut Vec<String>) {
        frame.push("paused".into());
    }
}

// The compiler asks for this, because `Paused` pops a `Choice` onto `Playing`.
impl ScreenReceive<Choice> for Playing {
    fn receive(&mut self, choice: Choice) -> Next<Screen, Self> {
        match choice {
            Choice::Continue => Next::stay(),
            Choice::GiveUp => Next::goto(Menu),
        }
    }
}

fn main() {
    let mut game = ScreenMachine::start(Menu);
    for key in ['s', 'x', 'p', 'c', 'p', 'g', 'q'] {
        let status = game.event(key);
        let mut frame = Vec::new();
        game.render(&mut frame);
        println!("press {key}: {status:?}, showing {frame:?}");
    }
}
