//! What naga can tell about every kernel, with no adapter.

use std::collections::BTreeSet;

use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};

use tokdraw::internals::gpu::{Layout, TASK_RECORDS};
use tokdraw_testkit::shaders;

fn validated(name: &str, source: &str) -> (naga::Module, ModuleInfo) {
    let module = naga::front::wgsl::parse_str(source)
        .unwrap_or_else(|error| panic!("{name}: {}", error.emit_to_string(source)));
    let info = Validator::new(ValidationFlags::all(), Capabilities::empty())
        .validate(&module)
        .unwrap_or_else(|error| panic!("{name}: {}", error.emit_to_string(source)));
    (module, info)
}

fn bytes(layout: &Layout) -> u32 {
    match layout {
        Layout::Word | Layout::SignedWord => 4,
        Layout::Pair => 8,
        Layout::Record { fields, .. } => fields.iter().map(|(_, field)| bytes(field)).sum(),
    }
}

#[test]
fn every_kernel_is_valid_within_webgpu_s_default_limits_and_agrees_on_layouts() {
    let mut compared = BTreeSet::new();
    for (name, source) in shaders() {
        let (module, _) = validated(&name, &source);
        let size = |ty: naga::Handle<naga::Type>| module.types[ty].inner.size(module.to_ctx());
        let shared = module.global_variables.iter().map(|(_, global)| global);
        let shared = shared.filter(|global| global.space == naga::AddressSpace::WorkGroup);
        let workgroup_bytes: u32 = shared.map(|global| size(global.ty).next_multiple_of(16)).sum();
        assert!(workgroup_bytes <= 16_352, "{name}: {workgroup_bytes} bytes of workgroup memory");
        assert!(!source.contains("var<private>"), "{name} has a private global");
        // Tasks are read as structs, so WGSL must pad none of them.
        for (handle, declared) in module.types.iter() {
            let is_declared = |record: &&Layout| matches!(record, Layout::Record { name, .. } if declared.name.as_deref() == Some(name));
            if let Some(record) = TASK_RECORDS.iter().find(is_declared) {
                assert_eq!(size(handle), bytes(record), "{:?}", declared.name);
                compared.insert(declared.name.clone());
            }
        }
    }
    assert_eq!(compared.len(), TASK_RECORDS.len());
}

#[test]
fn every_kernel_translates_for_metal_direct3d_and_opengl() {
    use naga::back::{glsl, hlsl, msl};
    for (name, source) in shaders() {
        let (module, info) = validated(&name, &source);
        let options = msl::Options { lang_version: (2, 4), ..Default::default() };
        let (_, translated) =
            msl::write_string(&module, &info, &options, &Default::default()).unwrap();
        assert!(translated.entry_point_names[0].is_ok(), "{name}");
        let (mut text, options, pipeline) =
            (String::new(), hlsl::Options::default(), Default::default());
        let reflection =
            hlsl::Writer::new(&mut text, &options, &pipeline).write(&module, &info, None).unwrap();
        assert!(reflection.entry_point_names[0].is_ok(), "{name}");
        let (options, policies) = Default::default();
        let pipeline = glsl::PipelineOptions {
            shader_stage: naga::ShaderStage::Compute,
            entry_point: "main".into(),
            multiview: None,
        };
        glsl::Writer::new(&mut text, &module, &info, &options, &pipeline, policies)
            .unwrap()
            .write()
            .unwrap();
    }
}

#[test]
fn no_kernel_stores_to_an_atomic_in_workgroup_memory() {
    for (name, source) in tokdraw_testkit::shaders() {
        let stores = source.split("atomicStore(&").skip(1);
        assert!(stores.into_iter().all(|rest| rest.starts_with("counts[")), "{name}");
    }
}
