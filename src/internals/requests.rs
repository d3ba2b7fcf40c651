//! The parts of a request file that the library reads and writes itself.

use crate::api::error::Result;
pub use crate::api::real_number::serialize as serialize_real;
use crate::api::slots::Slots;
pub use crate::cross_check::line::dtype_name;
pub use crate::cross_check::request::{Matrix, Request};
use crate::params::Params;
use crate::params::dialects::{Layers, Reading};
pub use crate::params::field::{Field, Object, fields, parse_object};
pub use crate::params::json::parse_parameters;
use crate::text::answer::{Checkpoints, Rules};

/// The parameters among an object's fields. The others go to `other`.
pub fn read_params(object: &Object, other: impl FnMut(Field) -> Result<()>) -> Result<Params> {
    Params::new().with_json(object, other)
}

/// Reads the layers, and over those the parameters in `own`.
pub fn read_layers(layers: Layers, own: &Object) -> Result<Reading> {
    layers.read_under(|params| params.with_json(own, |_| Ok(())))
}

/// Lays what `own` sets over the layers, with its preset if it `reorders`. `Params` cannot tell which
/// of its penalties were set, so `penalize` sets those.
pub fn read_overlaid(
    layers: Layers,
    own: &Params,
    reorders: bool,
    penalize: impl FnOnce(Params) -> Params,
) -> Result<Reading> {
    layers.read_under(|params| params.overlaid(own, reorders).map(penalize))
}

/// Checks the request's parameters and its draw, as a sampler would.
pub fn check_as_a_sampler(request: &Request) -> Result<()> {
    let config = request.config();
    let settings = request.params.resolve(&config)?;
    if let Some(rules) = Rules::of(&settings, &config) {
        let tokens = [&request.prompt[..], &request.generated].concat();
        Checkpoints::default().check(rules, &tokens, request.prompt.len())?;
    }
    request
        .draw(Slots::new(&crate::Config::new(1).max_sequences(1)).insert(())?, 0)
        .validate(request.vocab)
}
