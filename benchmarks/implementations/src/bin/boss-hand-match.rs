//! The boss as a `match` with its own timers, and a function for the choice.

use workloads::boss::{self, Agent, Body, NEAR, PHASE_DAMAGE};

struct Boss {
    phase: i32,
    attack: Attack,
    /// The time that a roar has lasted.
    roar: Option<f32>,
}

impl Boss {
    fn update(&mut self, dt: f32, body: &mut Body) {
        if let Some(elapsed) = &mut self.roar {
            *elapsed += dt;
            if *elapsed >= 1.0 {
                self.attack.offer(*elapsed - 1.0);
                self.roar = None;
            }
        } else if body.y > PHASE_DAMAGE * self.phase {
            self.phase += 1;
            self.roar = Some(0.0);
            body.hash.mix(4);
        } else {
            self.attack.update(dt, body);
        }
    }
}

enum Attack {
    Tell { elapsed: f32 },
    Slam { elapsed: f32 },
    Sweep { elapsed: f32 },
}

impl Attack {
    fn pick(body: &Body) -> Self {
        if body.x < NEAR { Self::Sweep { elapsed: 0.0 } } else { Self::Tell { elapsed: 0.0 } }
    }

    fn update(&mut self, dt: f32, body: &mut Body) {
        match self {
            Self::Tell { elapsed } => {
                *elapsed += dt;
                body.x -= 1;
                let spare = *elapsed - boss::tell_seconds(body);
                if spare >= 0.0 {
                    self.goto(Self::Slam { elapsed: 0.0 }, spare, body);
                }
            }
            Self::Slam { elapsed } => {
                *elapsed += dt;
                body.y += 2;
                let spare = *elapsed - 0.3125;
                if spare >= 0.0 {
                    self.goto(Self::pick(body), spare, body);
                }
            }
            Self::Sweep { elapsed } => {
                *elapsed += dt;
                body.x += 1;
                body.y += 1;
                let spare = *elapsed - 0.375;
                if spare >= 0.0 {
                    self.goto(Self::pick(body), spare, body);
                }
            }
        }
    }

    fn goto(&mut self, next: Self, spare: f32, body: &mut Body) {
        *self = next;
        self.enter(body);
        self.offer(spare);
    }

    fn offer(&mut self, spare: f32) {
        let (Self::Tell { elapsed } | Self::Slam { elapsed } | Self::Sweep { elapsed }) = self;
        if *elapsed == 0.0 {
            *elapsed = spare;
        }
    }

    fn enter(&self, body: &mut Body) {
        match self {
            Self::Tell { .. } => body.hash.mix(1),
            Self::Slam { .. } => body.hash.mix(2),
            Self::Sweep { .. } => body.hash.mix(3),
        }
    }
}

struct Character {
    machine: Boss,
    body: Body,
}

impl Agent for Character {
    const MACHINE_BYTES: usize = size_of::<Boss>();

    fn spawn() -> Self {
        let mut body = Body::default();
        let machine = Boss { phase: 1, attack: Attack::pick(&body), roar: None };
        machine.attack.enter(&mut body);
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
