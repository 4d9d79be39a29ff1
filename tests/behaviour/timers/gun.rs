//! A repeating timer that the tests run on each kind of clock.

use statemachine::{Status, Time, machine};

#[machine(context(period: C), update(dt: C), clock = update.dt, derive(Clone))]
#[derive(Clone)]
pub enum Gun<C: Time> {
    #[state(initial, after(period, goto(Firing {})))]
    Firing { elapsed: C },
}

impl<C: Time> GunHooks<C> for Firing<C> {}

impl<C: Time> GunMachine<C> {
    pub fn new() -> Self {
        Self::starting_at(Firing { elapsed: C::ZERO })
    }

    pub fn fires(&mut self, dt: C, period: C) -> bool {
        self.update(dt, period) == Status::Changed
    }

    pub fn elapsed(&self) -> C {
        self.find::<Firing<C>>().unwrap().elapsed
    }
}

pub fn shots<C: Time>(frames: u32, dt: C, period: C) -> usize {
    let mut gun = GunMachine::new();
    (0..frames).filter(|_| gun.fires(dt, period)).count()
}
