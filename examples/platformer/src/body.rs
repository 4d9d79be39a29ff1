//! A fighter's box, and how it moves between the walls.

pub const WIDTH: f32 = 32.0;
pub const FLOOR: f32 = 16.0;
pub const GRAVITY: f32 = 60.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Area {
    pub left: f32,
    pub right: f32,
    pub top: f32,
    pub bottom: f32,
}

impl Area {
    /// An area whose base has its middle at `x` and `y`.
    pub const fn standing(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { left: x - width / 2.0, right: x + width / 2.0, top: y - height, bottom: y }
    }

    pub fn middle(self) -> f32 {
        self.left.midpoint(self.right)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Body {
    /// The middle.
    pub x: f32,
    /// The feet.
    pub y: f32,
    pub width: f32,
    pub height: f32,
    pub velocity_x: f32,
    pub velocity_y: f32,
    /// -1 for left, or 1 for right.
    pub facing: f32,
    pub on_ground: bool,
    pub health: u32,
}

impl Body {
    /// A body on the floor, which faces the middle of the arena.
    pub fn new(x: f32, width: f32, height: f32, health: u32) -> Self {
        let facing = (WIDTH / 2.0 - x).signum();
        Self { x, y: FLOOR, width, height, facing, on_ground: true, health, ..Self::default() }
    }

    pub fn area(&self) -> Area {
        Area::standing(self.x, self.y, self.width, self.height)
    }

    /// What lies within `reach` in front of the body's middle.
    pub fn ahead(&self, reach: f32) -> Area {
        Area::standing(self.x + self.facing * reach / 2.0, self.y, reach, self.height)
    }

    /// The distance to the wall that the body faces.
    pub fn room_ahead(&self) -> f32 {
        (self.within_walls(self.x + self.facing * WIDTH) - self.x).abs()
    }

    /// The nearest place to `x` where the body fits.
    pub fn within_walls(&self, x: f32) -> f32 {
        x.clamp(self.width / 2.0, WIDTH - self.width / 2.0)
    }

    pub fn turn(&mut self, direction: f32) {
        if direction != 0.0 {
            self.facing = direction.signum();
        }
    }

    pub fn run(&mut self, velocity: f32) {
        self.velocity_x = velocity;
        self.turn(velocity);
    }

    pub fn jump(&mut self, speed: f32) {
        self.velocity_y = -speed;
        self.on_ground = false;
    }

    /// Moves for `dt`. A ledge holds a body that comes from above, and lets it through from below.
    pub fn advance(&mut self, dt: f32, ledges: &[Area]) {
        self.x = self.within_walls(self.x + self.velocity_x * dt);

        let Area { left, right, .. } = self.area();
        let ground = ledges
            .iter()
            .filter(|ledge| ledge.left < right && left < ledge.right && self.y <= ledge.top)
            .fold(FLOOR, |ground, ledge| ground.min(ledge.top));
        self.y = ground.min(self.y + self.velocity_y * dt);
        self.on_ground = self.y == ground;
        self.velocity_y = if self.on_ground { 0.0 } else { self.velocity_y + GRAVITY * dt };
    }
}
