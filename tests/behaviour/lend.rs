//! Parents that share their data with their descendants.

use statemachine::{Next, machine};

use crate::log::impl_for;

#[machine(update(damage: u32), render(out: &mut String), title = query() -> &str)]
enum Boss {
    #[state(initial, children(Combat), lend)]
    Awake {
        cries: Vec<&'static str>,
    },
    #[state(children(Melee), lend)]
    #[derive(Default)]
    Combat {
        dealt: u32,
    },
    #[state(children(Swing, Rest))]
    Melee,
    #[state(goto(Rest), push(Taunt))]
    Swing,
    Rest {
        name: String,
    },
    #[state(pop(u32))]
    Taunt,
}

impl_for!(BossHooks: Awake, Taunt => {
    fn title(&self) -> &str {
        "boss"
    }
});

impl AwakeHooks for Combat {
    fn enter(&mut self, awake: &mut Awake) {
        awake.cries.push("fight");
    }

    fn title(&self, _: &Awake) -> &str {
        "combat"
    }
}

impl CombatHooks for Melee {
    fn title(&self, _: &Awake, _: &Combat) -> &str {
        "melee"
    }
}

impl CombatHooks for Swing {
    fn update(&mut self, _: &mut Awake, combat: &mut Combat, damage: u32) -> Next<Boss, Self> {
        combat.dealt += damage;
        Next::goto(Rest { name: "nap".into() })
    }

    fn pause(&mut self, awake: &mut Awake, _: &mut Combat) {
        awake.cries.push("wait");
    }

    fn exit(&mut self, awake: &mut Awake, _: &mut Combat) {
        awake.cries.push("phew");
    }

    fn title(&self, _: &Awake, _: &Combat) -> &str {
        "swing"
    }
}

impl CombatReceive<u32> for Swing {
    fn receive(&mut self, _: &mut Awake, combat: &mut Combat, bonus: u32) -> Next<Boss, Self> {
        combat.dealt += bonus;
        Next::stay()
    }
}

impl CombatHooks for Rest {
    fn render(&self, awake: &Awake, combat: &Combat, out: &mut String) {
        *out = format!("{} for {}", awake.cries.join(" "), combat.dealt);
    }

    fn title(&self, _: &Awake, _: &Combat) -> &str {
        &self.name
    }
}

fn boss() -> BossMachine {
    BossMachine::start(Awake { cries: Vec::new() })
}

#[test]
fn siblings_share_the_data_of_every_lending_ancestor() {
    let (mut boss, mut out) = (boss(), String::new());
    boss.update(4);
    boss.render(&mut out);
    assert_eq!(out, "fight phew for 4");
}

#[test]
fn a_paused_child_is_lent_its_parents_too() {
    let mut boss = boss();
    boss.apply(Next::<Boss, Swing>::push(Taunt));
    boss.apply(Next::<Boss, Taunt>::pop_with(6));
    assert_eq!(boss.find::<Awake>().unwrap().cries, ["fight", "wait"]);
    assert_eq!(boss.find::<Combat>().unwrap().dealt, 6);
}

#[test]
fn a_query_borrows_from_the_child() {
    let mut boss = boss();
    boss.update(0);
    assert_eq!(boss.title(), Some("nap"));
}

#[test]
fn a_child_is_tested_alone_with_parents_made_for_it() {
    let mut combat = Combat { dealt: 1 };
    let next = Swing.update(&mut Awake { cries: Vec::new() }, &mut combat, 2);
    assert_eq!((next.target_id(), combat.dealt), (Some(BossId::Rest), 3));
}

#[test]
fn a_render_hook_with_mut_self_is_lent_mutably() {
    #[machine(draw = render(&mut self))]
    enum Window {
        #[state(initial, children(Button), lend)]
        Panel {
            widgets_drawn: u32,
        },
        Button,
    }
    impl PanelHooks for Button {
        fn draw(&mut self, panel: &mut Panel) {
            panel.widgets_drawn += 1;
        }
    }

    let mut window = WindowMachine::start(Panel { widgets_drawn: 0 });
    window.draw();
    assert_eq!(window.find::<Panel>().unwrap().widgets_drawn, 1);
}
