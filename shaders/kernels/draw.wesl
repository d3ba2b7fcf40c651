// One workgroup applies min-p and top-p to an interval of any size, and draws its token.
//
// Top-p is not cut at all. The nucleus is a prefix of the rank order, so a winner inside it stands,
// and one outside shows that it ends earlier: the draw is repeated among the tokens before.
//
// Reads: the scan's results or a stored `Interval`, and the logits of the blocks that may win.
// Writes: the row's `RowResult` and, if asked, its `Interval`. A plain row's token also goes to the
//   history and to the caller's tokens.

import package::abi::{Cuts, DrawTask, FLAG_SAVES, Header, Interval, NONE, THREADS, load_sequence_record};
import package::shared::bits::has;
import package::shared::distance::{near_gap, scale_with};
import package::shared::gumbel_max::{draw_inputs_new, gumbel_max, mass_estimate_new};
import package::shared::interval::{can_draw, cut_at, floor_within, noise_of, open_interval, save_interval};
import package::shared::key::{floor_of, key_at};
import package::shared::nucleus::{Nucleus, Weighing, try_nucleus, weighing_new};
import package::shared::outcome::finish_row;
import package::shared::real::real_select;
import package::shared::receipt::is_late;
import package::shared::row::{is_served, row_new};
import package::shared::wide::{U64_ONE, U64_ZERO, add64};
import package::shared::workgroup::{agreed, agreed_word, first_four};

struct Plan {
    header: Header,
    tasks: array<DrawTask>,
}

@group(0) @binding(0) var<storage, read> plan: Plan;

// Four lowest keys: those that the two min-p cuts keep, and those that still have any weight for top-p
// and for the draw. A thread finds each, so that the four cost the time and the code of one.
fn lowest_keys(kept: Interval, cuts: Cuts, thread: u32) -> vec4<u32> {
    let of_cut = real_select(cuts.early_gap, cuts.late_gap, has(thread, 1u));
    let of_scale = near_gap(real_select(cuts.share_rate, kept.rate, has(thread, 1u)));
    return first_four(key_at(floor_within(kept.first, real_select(of_cut, of_scale, has(thread, 2u)))), thread);
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let task = plan.tasks[id.y];
    let view = task.view;
    let row = row_new(plan.header, view);
    if !is_served(plan.header, view, row, thread) {
        return;
    }
    // The quotient is 0. It keeps all that follows from the cuts out of AMD's few scalar registers.
    let cuts = plan.tasks[id.y + thread / THREADS].cuts;
    let noise = noise_of(view);
    var kept = open_interval(view, thread);
    if cuts.rate.mantissa != 0u {
        kept.temperature = task.temperature;
        kept.rate = cuts.rate;
    }
    let lowest = lowest_keys(kept, cuts, thread);
    let weighed = cut_at(kept, floor_of(lowest.x));
    kept = cut_at(weighed, floor_of(lowest.y));
    var weighing: Weighing;
    if cuts.share != NONE {
        weighing = weighing_new(view, row, weighed, scale_with(key_at(kept.first), cuts.share_rate, lowest.z), cuts.share, thread);
    }
    var nucleus = Nucleus(U64_ZERO, U64_ZERO, false, true);
    let is_same_mass = (cuts.late_gap.negative != 0u) & (cuts.rate.mantissa == cuts.share_rate.mantissa)
        & (cuts.rate.exponent == cuts.share_rate.exponent);
    let estimate = mass_estimate_new(plan.header.tasks, weighing.has_tile_mass & is_same_mass, weighing.tile_mass);
    var inputs = draw_inputs_new(row, view.ceilings, kept, scale_with(key_at(kept.first), kept.rate, lowest.w), noise);
    // What no round changes is worked out above, since FXC is slow to move it there.
    loop {
        kept.winner = gumbel_max(inputs, estimate, thread);
        if agreed((cuts.share == NONE) | !can_draw(kept.reading) | all(kept.winner == kept.first), thread) {
            break;
        }
        nucleus = try_nucleus(nucleus, weighing, kept.winner, thread);
        if agreed(nucleus.holds_token, thread) {
            break;
        }
        kept.floor = add64(kept.winner, U64_ONE);
        inputs.kept.floor = kept.floor;
    }
    // Loaded anew, so that it takes no registers during the loop.
    let ending = plan.tasks[agreed_word(id.y, thread)];
    finish_row(plan.header, ending, load_sequence_record(ending.sequence), is_late(), kept, kept.winner, thread);
    if has(view.flags, FLAG_SAVES) {
        save_interval(ending.view, kept, thread);
    }
}
