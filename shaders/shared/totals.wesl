// Adding up what threads, and then workgroups, have measured.

import package::abi::{
    Header, KEY_MASKED, MEASURE_ENDS, MEASURE_MASS, MEASURE_NOTHING, TOTALS_WORDS, Totals, View, load_totals,
};
import package::shared::key::{Place, key_at};
import package::shared::wide::U64;
import package::shared::workgroup::{workgroup_max64, workgroup_sum};

// The ends of a part of an interval are kept as two maxima: the first place, and the last's complement.
fn has_ends(totals: Totals) -> bool {
    return key_at(totals.sum) != KEY_MASKED;
}

fn first_end(totals: Totals) -> Place {
    return totals.sum;
}

fn last_end(totals: Totals) -> Place {
    return ~totals.moment;
}

fn join_totals(job: u32, own: Totals, thread: u32) -> Totals {
    var totals: Totals;
    if job == MEASURE_ENDS {
        totals.sum = workgroup_max64(own.sum, 0u, thread).xy;
        totals.moment = workgroup_max64(own.moment, 0u, thread).xy;
    } else if job != MEASURE_NOTHING {
        totals.sum = workgroup_sum(own.sum, thread);
        if job != MEASURE_MASS {
            totals.moment = workgroup_sum(own.moment, thread);
            totals.count = workgroup_sum(U64(own.count, 0u), thread).x;
        }
    }
    return totals;
}

// What the last `measure` of the row found.
fn measured(header: Header, view: View, job: u32, thread: u32) -> Totals {
    var own: Totals;
    if thread < header.parts {
        own = load_totals(view.totals + thread * TOTALS_WORDS);
    }
    return join_totals(job, own, thread);
}
