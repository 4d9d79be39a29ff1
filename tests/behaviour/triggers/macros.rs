//! Triggers that are written partly in a `macro_rules`, and partly by its caller.

use statemachine::{Status, machine};

struct World {
    alarm: u8,
    tab: Option<SentryId>,
}

macro_rules! sentry {
    (
        $this:ident, $world:ident, $key:ident, $sum:expr, $is_alarmed:expr, $keys:pat,
        $binder:pat => $bound:expr, $Target:ident, $field:ident, $place:expr, $value:expr,
        $whole:meta, $($edge:tt)+
    ) => {
        #[machine(context($world: &mut World), event($key: Option<u8>), clock = update, output = u8)]
        enum Sentry {
            #[state(initial, children(Watch, $Target), lend, history($place))]
            #[state(on(event($keys), quit($sum * 2)))]
            #[state(on(event($binder) if $bound > 100, quit($bound)))]
            #[state(on(event(Some(own)) if own == self.rank + $this.rank, quit(own + $value)))]
            Posted { rank: u8 },
            #[state(when(posted.rank > 0 && $is_alarmed, goto($Target { $field: $sum * 3 })))]
            #[state(when(let 9 = $world.alarm && $sum * 2 == 6, $($edge)+))]
            #[state($whole)]
            Watch,
            #[derive(Default)]
            $Target { $field: u8 },
        }
    };
}

sentry!(
    self, world, key, 1 + 2, world.alarm == 1 || world.alarm == 2, None | Some(0),
    Some(number) => number - 1, Shout, volume, world.tab, self.rank + key.unwrap() + world.alarm,
    after(once(u32::from(world.alarm)), quit(posted.rank + self.elapsed as u8)), quit(posted.rank)
);

fn sentry(alarm: u8) -> (SentryMachine, World) {
    (SentryMachine::starting_at(Posted { rank: 5 }), World { alarm, tab: None })
}

#[test]
fn patterns_bind_and_self_and_parameters_are_seen_on_both_sides() {
    for (key, output) in [(None, 6), (Some(0), 6), (Some(200), 199), (Some(10), 28)] {
        let (mut sentry, mut world) = sentry(3);
        assert_eq!(sentry.event(key, &mut world), Status::Quit(output));
    }
}

#[test]
fn each_fragment_stays_whole() {
    let (mut alarmed, mut world) = sentry(2);
    assert_eq!(alarmed.update(&mut world), Status::Changed);
    assert_eq!((alarmed.find::<Shout>().unwrap().volume, world.tab), (9, Some(SentryId::Shout)));
}

#[test]
fn a_caller_can_give_an_edge_or_a_whole_trigger() {
    for (alarm, output) in [(9, 5), (0, 6)] {
        let (mut sentry, mut world) = sentry(alarm);
        assert_eq!(sentry.update(&mut world), Status::Quit(output));
    }
}
