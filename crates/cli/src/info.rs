//! `tokdraw info`: the adapters and the limits.

use anyhow::Result;
use serde_json::json;
use tokdraw::{limits, wgpu};
use tokdraw_testkit::block_on;
use tokdraw_testkit::context::{choose_adapter, describe, instance};

use crate::output;

const LIMITS: [(&str, u32); 6] = [
    ("vocab", limits::VOCAB),
    ("sequences", limits::SEQUENCES),
    ("rows", limits::ROWS),
    ("history", limits::HISTORY),
    ("stages", limits::STAGES),
    ("drafts", limits::DRAFTS),
];

pub fn run(json: bool) -> Result<bool> {
    let instance = instance();
    let chosen = block_on(choose_adapter(&instance)).map(|adapter| adapter.get_info());
    for adapter in block_on(instance.enumerate_adapters(wgpu::Backends::all())) {
        let (info, limits) = (adapter.get_info(), adapter.limits());
        let (name, is_chosen) = (describe(&info), chosen.as_ref() == Ok(&info));
        let (binding, buffer) = (limits.max_storage_buffer_binding_size, limits.max_buffer_size);
        let timestamps = adapter.features().contains(wgpu::Features::TIMESTAMP_QUERY);
        if json {
            output::line(json!({
                "adapter": name, "chosen": is_chosen, "binding_bytes": binding,
                "buffer_bytes": buffer, "timestamps": timestamps,
            }))?;
        } else {
            output::line(format_args!(
                "{name}{}",
                if is_chosen { "  <- would be used" } else { "" }
            ))?;
            let clock = if timestamps { "timestamp queries" } else { "no timestamp queries" };
            output::line(format_args!(
                "    binding {} MiB, buffer {} MiB, {clock}",
                binding >> 20,
                buffer >> 20
            ))?;
        }
    }
    if let Err(problem) = chosen {
        output::notice(format_args!("The CPU sampler would be used, since {problem}"));
    }
    if json {
        output::line(json!({"limits": serde_json::Value::from_iter(LIMITS)}))?;
    } else {
        output::line(format_args!(
            "Limits: {}",
            LIMITS.map(|(name, limit)| format!("{name} {limit}")).join(", ")
        ))?;
    }
    Ok(true)
}
