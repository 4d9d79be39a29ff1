//! Keeps serde's attributes meaning what they would on a plain enum, although each variant's
//! fields have moved into a struct, and serde's derives to a twin of the enum.

mod items;
mod tag;
mod timer;
mod variant;

use syn::{Ident, Path};

pub use items::Items;
pub use timer::default_timers;
pub use variant::VariantSerde;

use crate::errors::Errors;
use crate::handoff::Input;
use crate::parse::Options;
use crate::tokens::last_segment;

const ADD_FEATURE: &str =
    "in `Cargo.toml`, add `features = [\"serde\"]` to the `statemachine` dependency";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SerdeTrait {
    Serialize,
    Deserialize,
}

impl SerdeTrait {
    pub const BOTH: [Self; 2] = [Self::Serialize, Self::Deserialize];

    pub fn of(derive: &Path) -> Option<Self> {
        match last_segment(derive).as_str() {
            _ if is_rkyvs(derive) => None,
            "Serialize" => Some(Self::Serialize),
            "Deserialize" => Some(Self::Deserialize),
            _ => None,
        }
    }

    pub fn among(self, derives: &[Path]) -> Option<&Path> {
        derives.iter().find(|derive| Self::of(derive) == Some(self))
    }

    fn word(self) -> &'static str {
        match self {
            Self::Serialize => "serialize",
            Self::Deserialize => "deserialize",
        }
    }
}

/// rkyv has derives of the same names as serde's.
pub fn is_rkyvs(derive: &Path) -> bool {
    derive.segments.first().is_some_and(|first| first.ident == "rkyv")
        && ["Serialize", "Deserialize"].contains(&last_segment(derive).as_str())
}

/// Who says how an enum's variants are stored.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Form {
    /// The library, since the enum has serde's default tagging.
    ByName,
    /// serde, with a `tag`. The library only helps to read the fields.
    Tagged,
    /// serde alone.
    #[default]
    AsWritten,
}

impl Form {
    pub fn of(items: &Items) -> Self {
        if items.has(&["untagged", "into", "from", "try_from", "remote"]) {
            Self::AsWritten
        } else if items.has(&["tag"]) {
            Self::Tagged
        } else {
            Self::ByName
        }
    }
}

#[derive(Default)]
pub struct EnumSerde {
    pub items: Items,
    pub form: Form,
    /// Whether the library is built with the cargo feature `serde`.
    pub has_feature: bool,
    /// Whether the library takes no part, for lack of that feature or under `plain_serde`.
    pub is_plain: bool,
    /// The name under which the library's `no_time` is imported, if a field needs it. serde takes a
    /// path as a string, which cannot hold the `$crate` of a user's macro.
    pub no_time: Option<Ident>,
    /// serde's derives that the user wrote on the enum.
    derives: Vec<Path>,
}

impl EnumSerde {
    pub fn new(
        mut items: Items,
        derives: &[Path],
        input: &Input,
        options: &Options,
        errors: &mut Errors,
    ) -> Self {
        for item in items.take(&["variant_identifier", "field_identifier"]).0 {
            let problem =
                "a machine's enum cannot be an identifier, since its variants hold states";
            errors.over(item, problem, "store its id: `#[machine(id(derive(Deserialize)))]`");
        }
        let (has_feature, mut on_manager) = (input.has_serde, options.derives.iter());
        if let Some(derive) = on_manager.find(|it| !has_feature && SerdeTrait::of(it).is_some()) {
            errors.over(derive, "saving a manager needs the cargo feature `serde`", ADD_FEATURE);
        }
        let is_plain = !has_feature || options.plain_serde.is_some();
        let mut variants = input.variants.iter().map(|variant| Items::within(&variant.attrs));
        let has_untagged = variants.any(|items| items.has(&["untagged"]));
        let form = if is_plain || has_untagged { Form::AsWritten } else { Form::of(&items) };
        let derives = derives.iter().filter(|derive| SerdeTrait::of(derive).is_some());
        Self {
            items,
            form,
            has_feature,
            is_plain,
            no_time: None,
            derives: derives.cloned().collect(),
        }
    }

    /// The user's derive of `side`, if it goes on a twin instead of the enum.
    pub fn twin(&self, side: SerdeTrait) -> Option<&Path> {
        match (self.form, side) {
            (Form::ByName, _) | (Form::Tagged, SerdeTrait::Deserialize) => {
                side.among(&self.derives)
            }
            (Form::Tagged, SerdeTrait::Serialize) | (Form::AsWritten, _) => None,
        }
    }

    /// The user's derive of `side`, unless it goes through another type and sees no variant.
    fn of_variants(&self, side: SerdeTrait) -> Option<&Path> {
        let is_converted = match side {
            SerdeTrait::Serialize => self.items.has(&["into"]),
            SerdeTrait::Deserialize => self.items.has(&["from", "try_from"]),
        };
        side.among(&self.derives).filter(|_| !is_converted)
    }

    /// The derives that a struct needs, if its variant has these items.
    pub fn needed_by(&self, variant: &Items) -> Vec<Path> {
        let sides = SerdeTrait::BOTH.into_iter().filter(|&side| !variant.bypass(side));
        sides.filter_map(|side| self.of_variants(side)).cloned().collect()
    }
}
