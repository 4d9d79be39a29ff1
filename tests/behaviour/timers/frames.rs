//! A timer ends on its frame, though the sum of its times is rounded.

use std::time::Duration;

use statemachine::{Time, machine};

use super::gun::GunMachine;

/// One run checks every length: on each frame, a copy of the gun waits for just that many.
fn ends_on_each_frame<C: Time>(hz: u32, dt: C, length: impl Fn(u32) -> C) {
    let mut gun = GunMachine::new();
    for frames in 1..=10 * hz {
        let mut copy = gun.clone();
        assert!(copy.fires(dt, length(frames)), "{frames} frames at {hz} Hz end late");
        assert!(copy.elapsed() == C::ZERO, "{frames} frames at {hz} Hz leave spare time");
        assert!(!gun.fires(dt, length(frames + 1)), "{frames} + 1 frames at {hz} Hz end early");
    }
}

#[test]
fn each_whole_number_of_frames_in_f32() {
    for hz in 30..=240 {
        ends_on_each_frame(hz, 1.0 / hz as f32, |frames| frames as f32 / hz as f32);
    }
}

#[test]
fn each_whole_number_of_frames_in_f64() {
    for hz in 30..=240 {
        ends_on_each_frame(hz, 1.0 / f64::from(hz), |frames| f64::from(frames) / f64::from(hz));
    }
}

#[test]
fn each_whole_number_of_frames_in_durations_that_were_rounded() {
    for hz in [30, 50, 60, 64, 144, 240] {
        let (second, from_f32) = (Duration::from_secs(1), Duration::from_secs_f32);
        for dt in [second / hz, from_f32(1.0 / hz as f32)] {
            ends_on_each_frame(hz, dt, |frames| second * frames / hz);
            ends_on_each_frame(hz, dt, |frames| from_f32(frames as f32 / hz as f32));
        }
    }
}

#[test]
fn a_timer_that_is_short_by_more_than_rounding_waits() {
    assert!(!GunMachine::new().fires(0.999_99_f32, 1.0));
    assert!(!GunMachine::new().fires(0.999_999_999_f64, 1.0));
    assert!(!GunMachine::new().fires(Duration::from_micros(999_999), Duration::from_secs(1)));
    assert!(!GunMachine::new().fires(Duration::ZERO, Duration::from_nanos(1)));
}

#[test]
fn no_timer_ends_more_than_half_an_update_early() {
    // So long a sum could be wrong by many updates.
    let nearly = |left| GunMachine::starting_at(super::gun::Firing { elapsed: 4096.0_f32 - left });
    assert!(!nearly(0.1).fires(0.0625, 4096.0));
    assert!(nearly(0.09).fires(0.0625, 4096.0));
}

#[test]
fn five_minutes_in_f32_are_within_four_hundredths_of_a_second() {
    for hz in [60_u32, 144] {
        let mut gun = GunMachine::new();
        let frames = (1..).find(|_| gun.fires(1.0 / hz as f32, 300.0)).unwrap();
        assert!(u32::abs_diff(frames, 300 * hz) <= hz / 25, "{frames} frames at {hz} Hz");
    }
}

#[derive(Default)]
struct Shift {
    elapsed: f64,
}

#[machine(update(dt: f32), clock = update.dt)]
enum Day {
    #[state(initial, after(3600.0, goto(Night)))]
    Light { elapsed: f64 },
    #[state(after(3600.0, quit))]
    Night(Shift),
}

#[test]
fn an_hour_in_f64_ends_on_its_frame_in_a_variant_and_in_a_type_of_the_users() {
    let mut day = DayMachine::start(Light { elapsed: 0.0 });
    for state in [DayId::Light, DayId::Night] {
        let frames = (1..).find(|_| (day.update(1.0 / 144.0), day.id()).1 != Some(state));
        assert_eq!(frames, Some(3600 * 144));
    }
}

#[test]
fn a_timer_in_f64_gives_and_takes_spare_time() {
    let mut day = DayMachine::start(Light { elapsed: 3599.75 });
    day.update(1.0);
    assert_eq!(day.find::<Shift>().unwrap().elapsed, 0.75);
}
