//! Times and durations that are NaN, negative or infinite.

use serde::{Deserialize, Serialize};
use statemachine::{Next, Status, machine};

macro_rules! suite {
    ($name:ident: clock $Clock:ident, elapsed $Sum:ident) => {
        mod $name {
            use super::*;

            #[machine(
                                context(wait: $Clock), update(dt: $Clock), clock = update.dt,
                                derive(Debug, PartialEq, Serialize, Deserialize),
                            )]
            #[derive(Debug, PartialEq, Serialize, Deserialize)]
            enum Bomb {
                #[state(initial, after(once(wait), goto(Smoking {})))]
                Ticking { elapsed: $Sum, duration: Option<$Clock>, odd_times: u8 },
                #[state(timed)]
                Smoking { elapsed: $Sum },
            }

            impl BombHooks for Ticking {
                fn update(&mut self, dt: $Clock, _: $Clock) -> Next<Bomb, Self> {
                    self.odd_times += u8::from(dt.is_nan() || dt < 0.0);
                    Next::stay()
                }
            }

            fn bomb() -> BombMachine {
                BombMachine::starting_at(Ticking { elapsed: 0.0, duration: None, odd_times: 0 })
            }

            /// Updates `bomb`, and checks that its save loads.
            fn update(bomb: &mut BombMachine, dt: $Clock, wait: $Clock) -> Status {
                let status = bomb.update(dt, wait);
                let save = serde_json::to_string(bomb).unwrap();
                assert_eq!(&serde_json::from_str::<BombMachine>(&save).unwrap(), bomb);
                status
            }

            #[test]
            fn nan_and_less_than_zero_are_no_time_but_hooks_get_them() {
                let bomb = &mut bomb();
                for dt in [0.5, $Clock::NAN, -1.0, $Clock::NEG_INFINITY] {
                    assert_eq!(update(bomb, dt, 1.0), Status::Stayed);
                }
                let ticking = Ticking { elapsed: 0.5, duration: Some(1.0), odd_times: 3 };
                assert_eq!(bomb.find(), Some(&ticking));
                assert_eq!(update(bomb, 0.5, 1.0), Status::Changed);
            }

            #[test]
            fn an_infinite_time_ends_a_timer_and_saturates_the_next() {
                let bomb = &mut bomb();
                assert_eq!(update(bomb, $Clock::INFINITY, 1.0), Status::Changed);
                update(bomb, $Clock::INFINITY, 1.0);
                assert_eq!(bomb.find(), Some(&Smoking { elapsed: $Sum::MAX }));
            }

            #[test]
            fn a_wait_that_is_nan_or_infinite_never_ends() {
                for wait in [$Clock::NAN, $Clock::INFINITY] {
                    assert_eq!(update(&mut bomb(), 1e9, wait), Status::Stayed);
                }
            }

            #[test]
            fn a_wait_of_less_than_zero_ends_at_once_with_no_spare_time() {
                for wait in [-1.0, $Clock::NEG_INFINITY] {
                    let bomb = &mut bomb();
                    update(bomb, 0.5, wait);
                    assert_eq!(bomb.find(), Some(&Smoking { elapsed: 0.0 }));
                }
            }
        }
    };
}

suite!(single: clock f32, elapsed f32);
suite!(double: clock f64, elapsed f64);
suite!(long: clock f32, elapsed f64);

#[test]
fn a_plain_duration_that_is_nan_never_ends_and_is_not_taken_for_a_random_one() {
    assert_eq!(super::gun::shots(3, 1e9, f32::NAN), 0);
}

#[test]
fn not_even_an_infinite_time_ends_a_plain_duration_that_is_infinite() {
    #[machine(update(dt: f32), clock = update.dt)]
    enum Curse {
        #[state(initial, after(f32::INFINITY, quit))]
        Short { elapsed: f32 },
        #[state(initial, after(f32::INFINITY, quit))]
        Long { elapsed: f64 },
    }

    let short = CurseMachine::start(Short { elapsed: 0.0 });
    for mut curse in [short, CurseMachine::start(Long { elapsed: 0.0 })] {
        assert_eq!(curse.update(f32::INFINITY), Status::Stayed);
    }
}
