//! Machines with states at positions 254 and 255, where smaller ones have the formats' marks.

use crate::formats::{self, Format};

/// A machine of 254 states, and then those given.
macro_rules! dialogue {
    ($module:ident: $($(#[$attr:meta])* $last:ident)*) => {
        dialogue!(@ $module: S0
            S1 S2 S3 S4 S5 S6 S7 S8 S9 S10 S11 S12 S13 S14 S15 S16 S17 S18 S19 S20 S21 S22
            S23 S24 S25 S26 S27 S28 S29 S30 S31 S32 S33 S34 S35 S36 S37 S38 S39 S40 S41 S42
            S43 S44 S45 S46 S47 S48 S49 S50 S51 S52 S53 S54 S55 S56 S57 S58 S59 S60 S61 S62
            S63 S64 S65 S66 S67 S68 S69 S70 S71 S72 S73 S74 S75 S76 S77 S78 S79 S80 S81 S82
            S83 S84 S85 S86 S87 S88 S89 S90 S91 S92 S93 S94 S95 S96 S97 S98 S99 S100 S101
            S102 S103 S104 S105 S106 S107 S108 S109 S110 S111 S112 S113 S114 S115 S116 S117
            S118 S119 S120 S121 S122 S123 S124 S125 S126 S127 S128 S129 S130 S131 S132 S133
            S134 S135 S136 S137 S138 S139 S140 S141 S142 S143 S144 S145 S146 S147 S148 S149
            S150 S151 S152 S153 S154 S155 S156 S157 S158 S159 S160 S161 S162 S163 S164 S165
            S166 S167 S168 S169 S170 S171 S172 S173 S174 S175 S176 S177 S178 S179 S180 S181
            S182 S183 S184 S185 S186 S187 S188 S189 S190 S191 S192 S193 S194 S195 S196 S197
            S198 S199 S200 S201 S202 S203 S204 S205 S206 S207 S208 S209 S210 S211 S212 S213
            S214 S215 S216 S217 S218 S219 S220 S221 S222 S223 S224 S225 S226 S227 S228 S229
            S230 S231 S232 S233 S234 S235 S236 S237 S238 S239 S240 S241 S242 S243 S244 S245
            S246 S247 S248 S249 S250 S251 S252 S253
            $($(#[$attr])* $last)*
        );
    };
    (@ $module:ident: $($(#[$attr:meta])* $state:ident)*) => {
        mod $module {
            #[statemachine::machine(derive(serde::Serialize, serde::Deserialize))]
            #[derive(serde::Serialize, serde::Deserialize)]
            pub enum Line {
                $(#[state(initial)] $(#[$attr])* $state,)*
            }
            $(impl LineHooks for $state {})*
        }
    };
}

dialogue!(small:);
dialogue!(large: S254 Last);
dialogue!(grown: #[serde(skip)] Gap #[serde(skip)] SecondGap S254 Last);

#[test]
fn format_1_still_means_the_states_at_254_and_255() {
    for (position, id) in [(254_u32, large::LineId::S254), (255, large::LineId::Last)] {
        let save = Format::Bincode.write(&vec![position]).unwrap();
        assert_eq!(Format::Bincode.read::<large::LineMachine>(&save).unwrap().id(), Some(id));
    }
}

#[test]
fn format_2_loads_with_either_mark() {
    let save = |mark: u32| Format::Bincode.write(&vec![(mark, "S254", 254_u32)]).unwrap();
    let loaded: large::LineMachine = Format::Bincode.read(&save(0xFFFF)).unwrap();
    assert_eq!(loaded.id(), Some(large::LineId::S254));
    for mark in [0xFF, 0xFFFF] {
        let loaded: grown::LineMachine = Format::Bincode.read(&save(mark)).unwrap();
        assert_eq!(loaded.id(), Some(grown::LineId::S254));
    }
}

#[test]
fn a_large_machine_is_stored_by_name_and_may_shrink() {
    for format in formats::all() {
        let save = format.write(&large::LineMachine::start(large::S7));
        if format == Format::Bitcode {
            assert!(save.unwrap_err().to_string().contains("256 variants"));
            continue;
        }
        let loaded: small::LineMachine = format.read(&save.unwrap()).unwrap();
        assert_eq!(loaded.id(), Some(small::LineId::S7));

        let save = format.write(&large::LineMachine::start(large::Last)).unwrap();
        let loaded: large::LineMachine = format.read(&save).unwrap();
        assert_eq!(loaded.id(), Some(large::LineId::Last));
        let loaded: grown::LineMachine = format.read(&save).unwrap();
        assert_eq!(loaded.id(), Some(grown::LineId::Last));
        assert!(format.read::<small::LineMachine>(&save).is_err());
    }
}

#[test]
fn a_machine_may_grow_past_two_states_that_are_never_saved() {
    for format in formats::all() {
        let save = format.write(&small::LineMachine::start(small::S253)).unwrap();
        let loaded: grown::LineMachine = format.read(&save).unwrap();
        assert_eq!(loaded.id(), Some(grown::LineId::S253));
        assert_eq!(format.write(&loaded).unwrap(), save);

        let save = format.write(&grown::LineMachine::start(grown::S254)).unwrap();
        let loaded: grown::LineMachine = format.read(&save).unwrap();
        assert_eq!(loaded.id(), Some(grown::LineId::S254));
    }
}
