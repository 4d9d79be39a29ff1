//! The system parameters from which the plugin takes a context.

use std::marker::PhantomData;

use bevy_ecs::entity_disabling::DefaultQueryFilters;
use bevy_ecs::prelude::*;
use bevy_ecs::query::{FilteredAccessSet, QueryData, QueryFilter};
use bevy_ecs::resource::IsResource;
use bevy_ecs::system::{ParamBuilder, QueryParamBuilder, StaticSystemParam, SystemParam};

/// Supplies one parameter of a context or, as `(((), First), Second)`, all of them.
pub trait Supply: 'static {
    type Param: SystemParam + 'static;

    /// The part of `Param` that the user has written.
    type Written: SystemParam + 'static;

    /// `written` is what the user's part of the whole context reaches.
    fn builder(written: &FilteredAccessSet) -> impl SystemParamBuilder<Self::Param>;
}

/// A system parameter of the user's.
pub struct Asked<P>(PhantomData<P>);

impl<P: SystemParam + 'static> Supply for Asked<P> {
    type Param = P;
    type Written = P;

    fn builder(_: &FilteredAccessSet) -> impl SystemParamBuilder<P> {
        ParamBuilder
    }
}

/// The component `C` of the machine's entity, or the resource `C`, which is a component too.
pub struct Found<D, C>(PhantomData<(D, C)>);

impl<D: QueryData + 'static, C: Component> Supply for Found<D, C> {
    type Param =
        (Query<'static, 'static, D>, Query<'static, 'static, Entity, (With<C>, With<IsResource>)>);
    type Written = ();

    fn builder(written: &FilteredAccessSet) -> impl SystemParamBuilder<Self::Param> {
        let all = QueryParamBuilder::new(|query: &mut QueryBuilder<D>| {
            keep_clear(query, written);
            allow_disabled(query);
        });
        (all, ParamBuilder)
    }
}

impl<Earlier: Supply, Last: Supply> Supply for (Earlier, Last) {
    type Param = (Earlier::Param, Last::Param);
    type Written = (Earlier::Written, Last::Written);

    fn builder(written: &FilteredAccessSet) -> impl SystemParamBuilder<Self::Param> {
        (Earlier::builder(written), Last::builder(written))
    }
}

/// What the user's part of a context reaches, for [`Supply::builder`].
pub fn written<S: Supply>(world: &mut World) -> FilteredAccessSet {
    let mut system = IntoSystem::into_system(|_: StaticSystemParam<S::Written>| {});
    system.initialize(world).to_filtered_access_set().into_owned()
}

/// Leaves out just the entities at which `query` would clash with a query of the user's. So
/// whichever filters part them in the user's own system part them here.
fn keep_clear<D: QueryData>(query: &mut QueryBuilder<D>, written: &FilteredAccessSet) {
    for theirs in written.filtered_accesses() {
        if query.access().is_compatible(theirs) {
            continue;
        }
        for filters in theirs.filter_sets() {
            query.or(|fails_one| {
                filters.with().iter().for_each(|id| _ = fails_one.without_id(id));
                filters.without().iter().for_each(|id| _ = fails_one.with_id(id));
            });
        }
    }
}

/// `Allow`, for each disabling component: Bevy hides none that a query mentions.
pub fn allow_disabled<D: QueryData, F: QueryFilter>(query: &mut QueryBuilder<D, F>) {
    let disabling: Vec<_> =
        query.world().resource::<DefaultQueryFilters>().disabling_ids().collect();
    for id in disabling {
        query.or(|either| _ = either.with_id(id).without_id(id));
    }
}
