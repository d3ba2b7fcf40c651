//! What naga can tell about every kernel, with no adapter.

use std::collections::{HashMap, HashSet};

use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};

use crate::gpu::kernels::{Extensions, Variant, every_variant};
use crate::gpu::layout::{Header, Record, Segment, Task, Turn};

fn validated(variant: &Variant) -> (naga::Module, ModuleInfo) {
    let source = variant.source();
    let module = naga::front::wgsl::parse_str(&source)
        .unwrap_or_else(|error| panic!("{variant:?}: {}", error.emit_to_string(&source)));
    let mut capabilities = Capabilities::empty();
    let Extensions { subgroup, int64 } = variant.extensions;
    capabilities.set(Capabilities::SUBGROUP | Capabilities::SUBGROUP_BARRIER, subgroup);
    capabilities.set(Capabilities::SHADER_INT64, int64);
    let info = Validator::new(ValidationFlags::all(), capabilities)
        .validate(&module)
        .unwrap_or_else(|error| panic!("{variant:?}: {}", error.emit_to_string(&source)));
    (module, info)
}

#[test]
fn every_kernel_is_valid_within_webgpu_s_default_limits_and_agrees_on_layouts() {
    let records = HashMap::from([
        ("Header", (Header::FIELDS, Header::WORDS)),
        ("Task", (Task::FIELDS, Task::WORDS)),
        ("Turn", (Turn::FIELDS, Turn::WORDS)),
        ("Segment", (Segment::FIELDS, Segment::WORDS)),
    ]);
    let mut compared = HashSet::new();
    for variant in every_variant() {
        let (module, _) = validated(&variant);
        let mut workgroup_bytes = 0;
        for (_, global) in module.global_variables.iter() {
            if global.space == naga::AddressSpace::WorkGroup {
                workgroup_bytes +=
                    module.types[global.ty].inner.size(module.to_ctx()).next_multiple_of(16);
            }
        }
        for (_, declared) in module.types.iter() {
            let name = declared.name.as_deref().unwrap_or_default();
            if let (Some(record), naga::TypeInner::Struct { members, span }) =
                (records.get(name), &declared.inner)
            {
                let fields = Vec::from_iter(
                    members.iter().map(|m| (m.name.as_deref().unwrap(), m.offset as usize)),
                );
                assert_eq!((&fields[..], span / 4), *record, "{name}");
                compared.insert(name.to_owned());
            }
            if let ("Plan", naga::TypeInner::Struct { members, .. }) = (name, &declared.inner) {
                assert_eq!(members[1].offset, 4 * Header::WORDS);
            }
        }
        assert!(
            workgroup_bytes <= 16_352,
            "{variant:?} has {workgroup_bytes} bytes of workgroup memory"
        );
        assert!(module.entry_points[0].workgroup_size[0] <= 256);
    }
    assert_eq!(compared.len(), records.len());
}

#[test]
fn every_kernel_translates_for_metal_direct3d_and_opengl() {
    use naga::back::{glsl, hlsl, msl};
    let mut kinds = HashSet::new();
    let portable = every_variant().into_iter().filter(Variant::is_portable);
    for variant in portable.filter(|variant| kinds.insert(variant.kernel)) {
        let (module, info) = validated(&variant);
        let options = msl::Options { lang_version: (2, 4), ..Default::default() };
        let (_, translated) =
            msl::write_string(&module, &info, &options, &Default::default()).unwrap();
        assert!(translated.entry_point_names[0].is_ok(), "{variant:?}");
        let (mut text, options, pipeline) =
            (String::new(), hlsl::Options::default(), Default::default());
        let reflection =
            hlsl::Writer::new(&mut text, &options, &pipeline).write(&module, &info, None).unwrap();
        assert!(reflection.entry_point_names[0].is_ok(), "{variant:?}");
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
