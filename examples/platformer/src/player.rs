//! How the player moves.

use statemachine::{Change, Next, machine};

use crate::TICK;
use crate::body::Body;
use crate::history::History;

#[machine(
    context(body: &mut Body, history: &mut History),
    update(input: Input),
    colour = query() -> Rgb,
    on_change = record,
    derive(Debug),
)]
#[derive(Debug)]
pub enum Player {
    /// `cooldown` is the time until the player can jump again. It outlasts any step between the
    /// children, which borrow it.
    #[state(initial, children(Idle, Walk), lend, goto(Jump, Fall))]
    Grounded { cooldown: f32 },
    #[state(goto(Walk))]
    Idle,
    #[state(goto(Idle))]
    Walk,

    #[state(children(Jump, Fall), goto(Grounded))]
    Airborne,
    #[state(goto(Fall))]
    Jump,
    /// Follows the peak of a jump, or a walk off a ledge.
    Fall,
}

/// The time from a landing to the next jump.
pub const JUMP_COOLDOWN: f32 = 0.2;
const WALK_SPEED: f32 = 7.0;
const JUMP_SPEED: f32 = 16.0;
const MAX_FALL_SPEED: f32 = 24.0;
const GRAVITY: f32 = 45.0;

/// A colour, as `0xRRGGBB`.
pub type Rgb = u32;

/// What is held down during a tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Input {
    /// From -1 for left to 1 for right.
    pub direction: f32,
    pub jump: bool,
}

fn record(change: Change<PlayerId>, _: &mut Body, history: &mut History) {
    history.record(change);
}

impl Grounded {
    fn can_jump(&self) -> bool {
        self.cooldown <= 0.0
    }
}

// A parent updates before its child, so `Idle` and `Walk` never have to look at the ground.
impl PlayerHooks for Grounded {
    fn update(&mut self, input: Input, body: &mut Body, _: &mut History) -> Next<Player, Self> {
        self.cooldown -= TICK;
        if input.jump && self.can_jump() {
            Next::goto(Jump)
        } else if !body.on_ground {
            Next::goto(Fall)
        } else {
            Next::stay()
        }
    }

    // A query asks the innermost state only. The children answer with this during the cooldown.
    fn colour(&self) -> Rgb {
        0xb4_bccf
    }
}

impl GroundedHooks for Idle {
    fn update(
        &mut self,
        _: &mut Grounded,
        input: Input,
        body: &mut Body,
        _: &mut History,
    ) -> Next<Player, Self> {
        if input.direction != 0.0 {
            return Next::goto(Walk);
        }
        body.velocity_x = 0.0;
        Next::stay()
    }

    fn colour(&self, ground: &Grounded) -> Rgb {
        if ground.can_jump() { 0x5a_b4ff } else { ground.colour() }
    }
}

impl GroundedHooks for Walk {
    fn update(
        &mut self,
        _: &mut Grounded,
        input: Input,
        body: &mut Body,
        _: &mut History,
    ) -> Next<Player, Self> {
        body.velocity_x = input.direction * WALK_SPEED;
        if input.direction == 0.0 { Next::goto(Idle) } else { Next::stay() }
    }

    fn colour(&self, ground: &Grounded) -> Rgb {
        if ground.can_jump() { 0x6e_e78a } else { ground.colour() }
    }
}

impl PlayerHooks for Airborne {
    fn update(&mut self, input: Input, body: &mut Body, _: &mut History) -> Next<Player, Self> {
        if body.on_ground {
            return Next::goto(Grounded { cooldown: JUMP_COOLDOWN });
        }
        body.velocity_x = input.direction * WALK_SPEED;
        body.velocity_y = (body.velocity_y + GRAVITY * TICK).min(MAX_FALL_SPEED);
        Next::stay()
    }

    fn colour(&self) -> Rgb {
        0xf2_5f8f
    }
}

impl PlayerHooks for Jump {
    fn enter(&mut self, body: &mut Body, _: &mut History) {
        body.velocity_y = -JUMP_SPEED;
    }

    fn update(&mut self, input: Input, body: &mut Body, _: &mut History) -> Next<Player, Self> {
        // Letting go doubles gravity, so a tap gives a low hop.
        if !input.jump {
            body.velocity_y += GRAVITY * TICK;
        }
        if body.velocity_y >= 0.0 { Next::goto(Fall) } else { Next::stay() }
    }

    fn colour(&self) -> Rgb {
        0xff_9a3c
    }
}

impl PlayerHooks for Fall {
    fn colour(&self) -> Rgb {
        Airborne.colour()
    }
}
