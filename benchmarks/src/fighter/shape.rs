//! A fighter's states and rules, with the pieces of code that every implementation shares.
//!
//! That code sees `input`, `dt` and `shared`.

use fastrand::Rng;

/// The input on which a group takes its edge. No leaf takes one on it.
pub const GROUP_INPUT: u32 = 15;

pub struct Shape {
    /// The root comes first, and each parent before its children.
    pub states: Vec<State>,
}

pub struct State {
    pub id: usize,
    /// Outermost first.
    pub ancestors: Vec<usize>,
    pub children: Vec<usize>,
    pub kind: Kind,
    /// The input on which each edge is taken, and the leaf that it leads to.
    pub edges: Vec<(u32, usize)>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Parent,
    Counts,
    Walks,
    Bare,
    /// With its duration, and the leaf that follows.
    Timed(f32, usize),
}

impl Shape {
    pub fn new(count: usize, is_timed: bool) -> Self {
        let mut rng = Rng::with_seed(count as u64);
        let mut shape = Self { states: Vec::new() };
        let root = shape.add(None);
        let outer: Vec<usize> =
            (0..(count / 9).clamp(3, 6)).map(|_| shape.add(Some(root))).collect();
        let mut groups = outer.clone();
        for _ in outer.len()..count / 6 {
            groups.push(shape.add(Some(outer[rng.usize(..outer.len())])));
        }
        let leaves: Vec<usize> = (0..count - shape.states.len())
            .map(|number| shape.add(Some(groups[number % groups.len()])))
            .collect();

        for (number, &leaf) in leaves.iter().enumerate() {
            // One ring through all the leaves keeps each within reach.
            let next = leaves[(number + 1) % leaves.len()];
            let parent = shape.states[leaf].ancestors.last();
            let is_sibling = |it: &usize| shape.states[*it].ancestors.last() == parent;
            let siblings: Vec<usize> = leaves.iter().copied().filter(is_sibling).collect();
            let near = siblings
                [(siblings.iter().position(|&it| it == leaf).unwrap_or(0) + 1) % siblings.len()];
            let first = rng.u32(..GROUP_INPUT);
            let mut edges =
                vec![(first, near), ((first + rng.u32(1..GROUP_INPUT)) % GROUP_INPUT, next)];
            let mut kind = [Kind::Counts, Kind::Walks, Kind::Bare][rng.usize(..3)];
            if is_timed && number % 2 == 1 {
                kind = Kind::Timed(f32::from(rng.u8(16..48)) / 128.0, edges.remove(0).1);
            }
            (shape.states[leaf].kind, shape.states[leaf].edges) = (kind, edges);
        }
        for &group in outer.iter().step_by(2) {
            let is_outside = |leaf: &usize| !shape.states[*leaf].ancestors.contains(&group);
            let targets: Vec<usize> = leaves.iter().copied().filter(is_outside).collect();
            shape.states[group].edges.push((GROUP_INPUT, targets[rng.usize(..targets.len())]));
        }
        shape
    }

    fn add(&mut self, parent: Option<usize>) -> usize {
        let id = self.states.len();
        let ancestors =
            parent.map_or(Vec::new(), |it| [&self.states[it].ancestors[..], &[it]].concat());
        self.states.push(State {
            id,
            ancestors,
            children: Vec::new(),
            kind: Kind::Parent,
            edges: Vec::new(),
        });
        parent.into_iter().for_each(|parent| self.states[parent].children.push(id));
        id
    }

    pub fn leaves(&self) -> impl Iterator<Item = &State> {
        self.states.iter().filter(|state| state.kind != Kind::Parent)
    }

    /// The leaf where each fighter begins.
    pub fn first(&self) -> &State {
        self.leaves().next().expect("every shape has leaves")
    }

    pub fn parents_of<'a>(&'a self, state: &'a State) -> impl Iterator<Item = &'a State> {
        state.ancestors.iter().map(|&parent| &self.states[parent])
    }

    /// The work of the parents of `state`, outermost first.
    pub fn work_above(&self, state: &State) -> String {
        self.parents_of(state).map(|parent| parent.work("", STAMINA)).collect()
    }

    /// The hooks of the parents that a step between two leaves exits and enters, for an
    /// implementation that has no parents. Their order does not matter.
    pub fn crossing(&self, from: Option<&State>, to: &State) -> String {
        let is_within = |leaf: Option<&State>, parent: &State| {
            leaf.is_some_and(|it| it.ancestors.contains(&parent.id))
        };
        let exited = from
            .into_iter()
            .flat_map(|from| self.parents_of(from))
            .filter(|it| !is_within(Some(to), it));
        let entered = self.parents_of(to).filter(|it| !is_within(from, it));
        exited.map(State::exit).chain(entered.map(|parent| parent.enter(STAMINA))).collect()
    }
}

/// Where the stamina is, unless the root lends it.
pub const STAMINA: &str = "shared.stamina";

impl State {
    /// The name and type of its only field.
    pub fn field(&self) -> Option<(&'static str, &'static str)> {
        match self.kind {
            Kind::Counts => Some(("ticks", "u32")),
            Kind::Walks => Some(("direction", "i32")),
            Kind::Timed(..) => Some(("elapsed", "f32")),
            Kind::Parent | Kind::Bare => None,
        }
    }

    /// What that field begins as, with this time to `spare`.
    pub fn first_value<'a>(&self, spare: &'a str) -> &'a str {
        match self.kind {
            Kind::Walks => "input as i32 - 8",
            Kind::Timed(..) => spare,
            Kind::Counts | Kind::Parent | Kind::Bare => "0",
        }
    }

    /// Its name, and what `text` makes of its field in braces.
    pub fn with_field(&self, text: impl Fn(&str, &str) -> String) -> String {
        let braces = self.field().map(|(name, ty)| format!(" {{ {} }}", text(name, ty)));
        format!("S{}{}", self.id, braces.unwrap_or_default())
    }

    pub fn value(&self, spare: &str) -> String {
        self.with_field(|name, _| format!("{name}: {}", self.first_value(spare)))
    }

    /// `place` goes before the name of its field.
    pub fn work(&self, place: &str, stamina: &str) -> String {
        let factor = self.id + 2;
        match self.kind {
            Kind::Parent if self.id == 0 => format!("{stamina} += 1;"),
            Kind::Parent => format!("shared.body.y += input as i32 ^ {factor};"),
            Kind::Counts => {
                format!("{place}ticks += 1; shared.body.hash.0 ^= {place}ticks * {factor};")
            }
            Kind::Walks => format!("shared.body.x += {place}direction * {factor};"),
            Kind::Bare => format!("shared.body.hash.mix(input + {factor});"),
            // This can go before or after the `exit`, since smlang runs that before an action.
            Kind::Timed(..) => format!("shared.body.x += input as i32 ^ {factor};"),
        }
    }

    pub fn enter(&self, stamina: &str) -> String {
        match self.kind {
            Kind::Parent => format!("shared.body.y += {};", 3 * self.id),
            _ => format!("shared.body.hash.mix({stamina} + {});", 2 * self.id),
        }
    }

    pub fn exit(&self) -> String {
        match self.kind {
            Kind::Parent => format!("shared.body.y -= {};", 2 * self.id),
            _ => format!("shared.body.hash.mix({});", 2 * self.id + 1),
        }
    }
}

pub fn for_each<T>(items: impl IntoIterator<Item = T>, text: impl Fn(T) -> String) -> String {
    items.into_iter().map(|item| text(item) + "\n").collect()
}
