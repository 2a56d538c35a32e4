//! What the page, the binary and the tests use. Any of it may change in any release.
//!
//! Items are listed one by one, so that the compiler still finds those that nothing uses.

pub use crate::tools::matrix::create_decision::reply_for as matrix_reply;

pub mod base {
    pub mod alarm {
        pub use crate::base::alarm::set;
    }
    pub mod error {
        pub use crate::base::error::{Choice, Error, ErrorKind, Result, pointer};
    }
    pub mod field {
        pub use crate::base::field::Field;
    }
    pub mod json {
        pub use crate::base::json::{
            Object, check_size, given, note_unknown_keys, object, optional_text, parse, text_of,
        };
    }
    pub mod keyword {
        pub use crate::base::keyword::Keyword;
    }
    pub mod limits {
        pub use crate::base::limits::{
            CELLS, COHORT_STATES, CRITERIA, DOCUMENT_BYTES, INPUT_BYTES, OPTIONS, REPLY_BYTES, RULES, STATES, WORK,
        };
    }
    pub mod notes {
        pub use crate::base::notes::Notes;
    }
    pub mod number {
        pub use crate::base::number::{Computed, Number};
        pub mod typed {
            pub use crate::base::number::typed::{DecimalMark, Typed};
        }
    }
    pub mod warning {
        pub use crate::base::warning::{Cure, Doubt, Warning};
    }
    pub mod words {
        pub use crate::base::words::{
            and_list, capitalized, counted, did_you_mean, file_stem, first_free, lower_first, quoted, quoted_list, slug,
        };
    }
    pub mod work {
        pub use crate::base::work::Work;
    }
}

pub mod compare {
    pub use crate::compare::{Comparison, Standing, compare};
}

pub mod document {
    pub use crate::document::{Document, FILE_ENDING, Kind};
    pub mod backup {
        pub use crate::document::backup::{Backup, Kept};
    }
    pub mod embedded {
        pub use crate::document::embedded::ELEMENT_ID;
    }
    pub mod link {
        pub use crate::document::link::{DEFAULT_ADDRESS, decode, encode, is_link, is_local, is_long};
    }
    pub mod table {
        pub use crate::document::table::{Axis, NamedGrid};
    }
}

pub mod examples {
    pub use crate::examples::{EXAMPLES, Example};
}

pub mod export {
    pub use crate::export::{Edition, Format, export, table_as_csv};
    pub mod app_file {
        pub use crate::export::app_file::{ADDRESS_ID, ENDING, RELEASE_ID, pack, write};
    }
}

pub mod expression {
    pub use crate::expression::{Expression, Moment, Names, Shape, Tests, Value};
    pub mod world {
        pub use crate::expression::world::{BUILT_IN, Tables, lend, take_missed};
    }
}

pub mod import {
    pub use crate::import::{
        Area, At, Content, Grid, Hints, Imported, Orientation, Part, Ranges, Source, clipboard_block, column_letters,
        direction, from_argument, import, is_whole_table, rule_sets, separator, survey,
    };
    pub mod dmn {
        pub use crate::import::dmn::{imports_among, is_xml, read};
    }
    pub mod file {
        pub use crate::import::file::{as_plain_text, decode, from_base64, has_utf16_mark, open, to_base64};
    }
    pub mod text {
        pub use crate::import::text::{Decoder, stream};
    }
}

pub mod journal {
    pub use crate::journal::{
        Journal, LESSON_SCORE, PREDICTION_TYPES, Query, SOURCES, STATUSES, day, in_words, records, text, texts,
    };
    pub mod accuracy {
        pub use crate::journal::accuracy::{compute, compute_with, is_measurable};
    }
    pub mod charts {
        pub use crate::journal::charts::{bands, calibration, technologies};
    }
    pub mod markdown {
        pub use crate::journal::markdown::{SIGNATURE, confidence, document, file_stem, judgment, record, topic};
    }
    pub mod record {
        pub use crate::journal::record::Draft;
    }
}

pub mod kinds {
    pub use crate::kinds::{Concluder, Solver};
    pub mod matrix {
        pub use crate::kinds::matrix::{Analysis, Direction, Normalization, score_path};
        pub mod charts {
            pub use crate::kinds::matrix::charts::{head_to_head, heat_map, ranking, switching_points, weight_lines};
        }
        pub mod edit {
            pub use crate::kinds::matrix::edit::{
                CriterionView, SCALING, TABLE, add_criterion, analyze, blank, enter_cell, enter_scale, enter_score,
                is_pooled, is_pooled_in, read, rebalance_percentages, set_share, shares, typed_cell, typed_scale,
            };
            pub use crate::kinds::matrix::edit::{Share, clear_weight, full_cell, set_score, typed_score};
            pub mod categories {
                pub use crate::kinds::matrix::edit::categories::{
                    around, destinations, enclose, enter_threshold, move_into, rename, ungroup,
                };
            }
            pub mod remarks {
                pub use crate::kinds::matrix::edit::remarks::{FIELDS, enter, of};
            }
            pub mod scales {
                pub use crate::kinds::matrix::edit::scales::{
                    Proposal, apply, better_when, change, fault, proposals, ready_made, would_cure, would_mend,
                };
            }
            pub mod directions {
                pub use crate::kinds::matrix::edit::directions::{fit_scaling, is_assumed_cost, reconsider};
            }
            pub mod elicitation {
                pub use crate::kinds::matrix::edit::elicitation::{
                    Interview, Subject, adopt, follows, has_answers, interview, keep_answers, rounds, switch_way,
                    what_would_go,
                };
            }
            pub mod members {
                pub use crate::kinds::matrix::edit::members::{
                    add, all, as_answer_to, as_blank_view_of, as_view_of, check_belongs, check_can_ask, entered_in,
                    kept_group, name_of, owner, rename, set_all, view_stem,
                };
            }
            pub mod fingerprint {
                pub use crate::kinds::matrix::edit::fingerprint::{of_model, of_weights_and_scales};
            }
            pub mod marks {
                pub use crate::kinds::matrix::edit::marks::{
                    Said, agree, agreed, amounts, on, remarks, share_of_work, shared_score, withdraw,
                };
            }
            pub mod warnings {
                pub use crate::kinds::matrix::edit::warnings::{
                    add_reading_doubt, cure, reading_doubts, set_sheet_winners, settle, unsettled,
                };
            }
        }
        pub mod fields {
            pub use crate::kinds::matrix::fields::{
                AGGREGATION, BOUNDS, BUDGET, CRITERION, DIRECTION, FUNCTION, INFLUENCE, MAX, METHOD, METHOD_OPTIONS,
                MIN, NOTE, P, PREFERENCE, Q, RANGE, REQUIRE, S, UNIT, VETO, WEIGHT,
            };
            pub use crate::kinds::matrix::fields::{FORMULA, HIGH, LOW, PRICE, SCALE, VALUE};
        }
        pub mod methods {
            pub use crate::kinds::matrix::methods::{EVERYDAY, METHODS, Method};
        }
        pub mod outline {
            pub use crate::kinds::matrix::outline::{MOVED_CRITERION, Solution, TABS};
        }
        pub mod portfolio {
            pub use crate::kinds::matrix::portfolio::{Frontier, Overview, Plan, Portfolio, Spending};
            pub mod edit {
                pub use crate::kinds::matrix::portfolio::edit::{
                    Rule, add_rule, adopt_budget, budgeted, remove_rule, rules,
                };
            }
        }
        pub mod read {
            pub use crate::kinds::matrix::read::{decision, method};
        }
        pub mod tuning {
            pub use crate::kinds::matrix::tuning::PREFERENCE_FUNCTIONS;
        }
        pub mod weights {
            pub use crate::kinds::matrix::weights::{Fit, Weights};
        }
    }
    pub mod payoffs {
        pub use crate::kinds::payoffs::Analysis;
        pub mod charts {
            pub use crate::kinds::payoffs::charts::rules;
        }
        pub mod edit {
            pub use crate::kinds::payoffs::edit::{
                TABLE, add_signal, add_state, fits_a_grid, likelihood_path, probability_path, remove_signal,
                remove_test, rename_signal, signals, swap_signals, typed_signal_name,
            };
        }
        pub mod fields {
            pub use crate::kinds::payoffs::fields::{HURWICZ_ALPHA, TEST_COST};
        }
        pub mod outline {
            pub use crate::kinds::payoffs::outline::TABS;
        }
        pub mod read {
            pub use crate::kinds::payoffs::read::table;
        }
    }
    pub mod quantities {
        pub use crate::kinds::quantities::{enter, enter_tolerance, set_unit, tolerance_path, unit};
    }
    pub mod rules {
        pub use crate::kinds::rules::{Analysis, Decider, Evaluation, HitPolicy, Status};
        pub mod cases {
            pub use crate::kinds::rules::cases::{Cases, Reading};
        }
        pub mod impact {
            pub use crate::kinds::rules::impact::{Changed, Impact};
        }
        pub mod model {
            pub use crate::kinds::rules::model::{Form, Role, lines_of};
        }
        pub mod edit {
            pub use crate::kinds::rules::edit::{
                Column, RULES, TESTS, add_rules, columns, default_path, expect, fits_a_table, formulas_taken_for_text,
                is_untouched, make_id_unique, rules, save_test,
            };
            pub mod decisions {
                pub use crate::kinds::rules::edit::decisions::{
                    DECISIONS, add, add_column, edit_table, form, other_names, path, remove, remove_column, require,
                    table_at,
                };
            }
            pub mod fields {
                pub use crate::kinds::rules::edit::fields::{
                    Field, KINDS, Side, add, all, change_side, check_new_name, remove, rename, rename_decision,
                    set_allowed, set_kind, set_required,
                };
            }
            pub mod profile {
                pub use crate::kinds::rules::edit::profile::{add, enter, names, path, rename, typed};
            }
            pub mod typed {
                pub use crate::kinds::rules::edit::typed::{Reader, amount};
            }
            pub mod units {
                pub use crate::kinds::rules::edit::units::doubts;
            }
        }
        pub mod fields {
            pub use crate::kinds::rules::fields::{DESCRIPTION, HIT_POLICY, ID, META, NAME, VERSION};
        }
        pub mod schema {
            pub use crate::kinds::rules::schema::Kind;
        }
        pub mod shown {
            pub use crate::kinds::rules::shown::{numbers, test};
        }
    }
    pub mod tree {
        pub use crate::kinds::tree::{Analysis, Counting, NodeKind, OPTIONS_PATH, ROOT_PATH};
        pub mod charts {
            pub use crate::kinds::tree::charts::{drawing, outcomes, swings};
        }
        pub mod edit {
            pub use crate::kinds::tree::edit::measure::Measure;
            pub use crate::kinds::tree::edit::{
                add_child, add_option, add_sibling, blank, blank_estimate, branch_path, check_room, clipping, end_at,
                fits_an_outline, into_tree, is_flat_estimate, kind, level, outline, parent, paste, place,
                read_clipping, remove, rename, rename_and_follow, root, set_kind, shift, then_path,
            };
            pub mod cohort {
                pub use crate::kinds::tree::edit::cohort::{
                    add, add_state, all, count_states, edit_transition, has_amounts_on_moving, keeps_its_members,
                    remove_state, rename_state, state_name, state_named, state_path, swap_states, transitions,
                };
            }
            pub mod correlations {
                pub use crate::kinds::tree::edit::correlations::{
                    add, count, pair, pair_path, rank_path, remove, set_pair,
                };
            }
            pub mod guesses {
                pub use crate::kinds::tree::edit::guesses::{remove_variable, shown_path};
            }
            pub mod information {
                pub use crate::kinds::tree::edit::information::{keep, kept, path, read_accuracy, remove, rename_node};
            }
            pub mod variables {
                pub use crate::kinds::tree::edit::variables::{
                    add, add_missing, check_new_name, is_a_guess, keep_default_ranges, label_path, missing, names,
                    range_path, rename, typed_list, value_path,
                };
            }
        }
        pub mod fields {
            pub use crate::kinds::tree::fields::{
                COST, COUNTING, CYCLES, DISCOUNT_RATE, EFFECT, EFFECT_DISCOUNT_RATE, EFFECT_UNIT, HIGH, ITERATIONS,
                LABELS, LOW, NAME, PAYOFF, PROBABILITY, SEED, START, THEN, WILLINGNESS_TO_PAY,
            };
        }
        pub mod outline {
            pub use crate::kinds::tree::outline::TABS;
        }
    }
}

pub mod present {
    pub mod chart {
        pub use crate::present::chart::{Chart, DataTable, Picture, escaped};
    }
    pub mod outline {
        pub use crate::present::outline::{
            Block, Choices, DrawingView, Medium, Outline, Picker, Picks, Tab, Topic, Wish,
        };
    }
    pub mod sheet {
        pub use crate::present::sheet::inert;
    }
    pub mod solved {
        pub use crate::present::solved::Solved;
    }
    pub mod verdict {
        pub use crate::present::verdict::{Conclusion, Firmness, Verdict};
    }
}

pub mod stores {
    pub use crate::tools::PageServer;
    pub use crate::tools::library::{Kept, Version};
    pub use crate::tools::stores::{Access, Change, Exported, OpenPage, Store, StoredRules, Stores};
}

pub mod templates {
    pub use crate::templates::{TEMPLATES, Template, is_a_question, suggested_predictions};
    pub mod guide {
        pub use crate::templates::guide::{Guide, MOST_OPTIONS, MOST_POINTS, NOT_SURE, Point, Step, WORDS};
    }
}

pub mod uncertain {
    pub use crate::uncertain::Objective;
    pub use crate::uncertain::fields::{OBJECTIVE, UNIT};
}

pub mod view {
    pub use crate::view::{AnyQuestion, AskSection, AskSummary, Desk, Question, Revision, Summary, is_small};
    pub mod intake {
        pub use crate::view::intake::{Intake, Preview};
    }
    pub mod matrix {
        pub use crate::kinds::matrix::to_win::Offer;
        pub use crate::view::matrix::{
            AskComputed, AskRuledOut, AskScale, AskSubtotals, AskTicks, AskToWin, ComputedScores, Failure, RuledOut,
            Subtotals, Tick, ToWin,
        };
    }
    pub mod panel {
        pub use crate::view::panel::{AskRatings, RatedCell, Ratings};
    }
    pub mod portfolio {
        pub use crate::view::portfolio::{AskFrontier, AskPortfolio};
    }
    pub mod rules {
        pub use crate::view::rules::{
            AskChecks, AskGraph, AskImpact, AskTrial, Case, Checks, Drawing, Effects, FormField, Found, Mark, NewTest,
            NodeValue, Shape, Standing, Trial, read_answer,
        };
    }
    pub mod tree {
        pub use crate::view::tree::{
            AskGuesses, AskKnowing, AskVariables, AskWorkedOut, GuessShape, Knowing, VariableFigures, WorkedOut,
        };
    }
}
