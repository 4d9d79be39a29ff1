use statemachine::machine;

#[derive(Default)]
struct Atlas;

#[machine(render())]
enum Screen {
    #[state(initial, on(update, goto(Map)))]
    Title,
    // The mistake:
    Map(Box<Atlas>),
}

impl ScreenHooks for Atlas {
    fn render(&self) {}
}

fn main() {}
