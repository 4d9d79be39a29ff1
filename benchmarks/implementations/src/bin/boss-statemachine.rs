//! The boss in `statemachine`.

use statemachine::{Next, machine};
use workloads::boss::{self, Agent, Body, NEAR, PHASE_DAMAGE};

#[machine(context(body: &mut Body), update(dt: f32), clock = update.dt, decide())]
enum Boss {
    #[state(initial, children(Pick, Tell, Slam, Sweep), push(Roar))]
    Alive { phase: i32 },
    #[state(goto(Tell, Sweep))]
    Pick,
    #[state(after(boss::tell_seconds(body), goto(Slam)))]
    Tell,
    #[state(after(0.3125, goto(Pick)))]
    Slam,
    #[state(after(0.375, goto(Pick)))]
    Sweep,
    #[state(after(1.0, pop))]
    Roar,
}

impl BossHooks for Alive {
    fn update(&mut self, _: f32, body: &mut Body) -> Next<Boss, Self> {
        if body.y > PHASE_DAMAGE * self.phase {
            self.phase += 1;
            return Next::push(Roar);
        }
        Next::stay()
    }
}

impl BossHooks for Pick {
    fn decide(&mut self, body: &mut Body) -> Next<Boss, Self> {
        if body.x < NEAR { Next::goto(Sweep) } else { Next::goto(Tell) }
    }
}

impl BossHooks for Tell {
    fn update(&mut self, _: f32, body: &mut Body) -> Next<Boss, Self> {
        body.x -= 1;
        Next::stay()
    }

    fn enter(&mut self, body: &mut Body) {
        body.hash.mix(1);
    }
}

impl BossHooks for Slam {
    fn update(&mut self, _: f32, body: &mut Body) -> Next<Boss, Self> {
        body.y += 2;
        Next::stay()
    }

    fn enter(&mut self, body: &mut Body) {
        body.hash.mix(2);
    }
}

impl BossHooks for Sweep {
    fn update(&mut self, _: f32, body: &mut Body) -> Next<Boss, Self> {
        body.x += 1;
        body.y += 1;
        Next::stay()
    }

    fn enter(&mut self, body: &mut Body) {
        body.hash.mix(3);
    }
}

impl BossHooks for Roar {
    fn enter(&mut self, body: &mut Body) {
        body.hash.mix(4);
    }
}

struct Character {
    machine: BossMachine,
    body: Body,
}

impl Agent for Character {
    const MACHINE_BYTES: usize = size_of::<BossMachine>();

    fn spawn() -> Self {
        let mut body = Body::default();
        let mut machine = BossMachine::start(Alive { phase: 1 }, &mut body);
        machine.decide(&mut body);
        Self { machine, body }
    }

    #[inline]
    fn update(&mut self, input: u32) {
        self.machine.update(boss::seconds(input), &mut self.body);
    }

    fn body(&self) -> &Body {
        &self.body
    }
}

fn main() {
    boss::run::<Character>();
}
