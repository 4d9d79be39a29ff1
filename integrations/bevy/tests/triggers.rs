//! Triggers and `history`, with Bevy's parameters as the context.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_state::prelude::*;
use statemachine::{Next, machine};
use statemachine_bevy::{ApplyStep, MachinePlugin, ScreensPlugin, Stepped};

use crate::log::{self, Log, note};

#[derive(Component)]
struct Hp(u32);

#[derive(Component)]
struct Player;

#[derive(Resource)]
struct Alarm(bool);

#[derive(SystemParam)]
struct Senses<'w, 's> {
    alarm: Res<'w, Alarm>,
    rolls: ResMut<'w, Rolls>,
    commands: Commands<'w, 's>,
}

#[derive(Resource)]
struct Rolls(u32);

impl Rolls {
    fn next(&mut self) -> u32 {
        self.0 += 1;
        self.0
    }
}

#[test]
fn conditions_and_values_read_each_kind_of_context() {
    type Players<'w, 's> = Query<'w, 's, Entity, With<Player>>;

    #[machine(
        bevy,
        context(me: Entity, hp: &mut Hp, senses: &mut Senses, players: &Players),
        clock = update,
        any(when(hp.0 == 0, reset(Dead))),
        derive(Component),
    )]
    enum Sentry {
        #[state(initial, after(once(senses.rolls.next()), goto(Watch)))]
        Doze,
        #[state(when(let Ok(prey) = players.single(), goto(Hunt { prey })))]
        Watch,
        #[state(on(update if senses.alarm.0 && self.prey != me, goto(Doze)))]
        Hunt {
            prey: Entity,
        },
        Dead,
    }

    impl SentryHooks for Dead {
        fn enter(&mut self, me: Entity, _: &mut Hp, senses: &mut Senses, _: &Players) {
            senses.commands.entity(me).despawn();
        }
    }

    fn think(
        all: Query<(Entity, &mut SentryMachine, &mut Hp)>,
        mut senses: Senses,
        players: Players,
    ) {
        for (me, mut sentry, mut hp) in all {
            sentry.update(me, &mut hp, &mut senses, &players);
        }
    }

    let mut app = App::new();
    app.add_plugins(MachinePlugin::<SentryMachine>::default()).add_systems(Update, think);
    app.init_resource::<Log>().insert_resource(Alarm(false)).insert_resource(Rolls(1));
    app.add_observer(|it: On<Stepped<SentryMachine>>, mut log: ResMut<Log>| {
        log.note(it.change.to_string());
    });
    app.world_mut().spawn(Player);
    let sentry = app.world_mut().spawn((SentryMachine::default(), Hp(3))).id();
    assert_eq!(log::frame(&mut app), ["start -> Doze (start)"]);
    assert_eq!(
        log::frame(&mut app),
        ["goto Doze -> Watch (Doze.after)", "goto Watch -> Hunt (Watch.when)"]
    );
    app.insert_resource(Alarm(true));
    assert_eq!(log::frame(&mut app), ["goto Hunt -> Doze (Hunt.update)"]);
    app.world_mut().entity_mut(sentry).insert(Hp(0));
    assert_eq!(log::frame(&mut app), ["reset Doze -> Dead (when)"]);
    assert!(app.world().get_entity(sentry).is_err());
}

#[test]
fn a_history_can_be_kept_in_a_resource() {
    #[derive(Resource)]
    struct LastTab(Option<ScreenId>);

    #[derive(Resource)]
    struct LastPage(Option<ScreenId>);

    #[machine(
        bevy,
        context(tab: &mut LastTab, page: &mut ResMut<LastPage>),
        derive(Resource),
        id(derive(States)),
    )]
    enum Screen {
        #[state(initial, on(update, goto(Settings)))]
        Title,
        #[state(children(Video, Audio), history(tab.0), on(update, goto(Title)))]
        Settings,
        #[state(goto(Voices))]
        Video,
        #[state(children(Music, Voices), history(page.0))]
        Audio,
        Music,
        Voices,
    }

    impl ScreenHooks for Video {}

    let mut app = App::new();
    app.add_plugins(ScreensPlugin::<ScreenMachine>::default()).init_resource::<ScreenMachine>();
    app.init_resource::<Log>().insert_resource(LastTab(None)).insert_resource(LastPage(None));
    for state in ScreenId::ALL {
        app.add_systems(OnEnter(state), note(state.to_string()));
    }
    let mut commands = app.world_mut().commands();
    commands
        .apply_step(Next::<Screen, Title>::goto(Settings))
        .apply_step(Next::<Screen, Video>::goto(Voices))
        .apply_step(Next::<Screen, Settings>::goto(Title));
    app.world_mut().flush();
    assert_eq!(log::frame(&mut app), ["Title", "Settings", "Video", "Audio", "Voices", "Title"]);

    app.world_mut().commands().apply_step(Next::<Screen, Title>::goto(Settings));
    app.world_mut().flush();
    assert_eq!(log::frame(&mut app), ["Settings", "Audio", "Voices"]);
}
