:- encoding(utf8).
:- module(inferred_all, [inferred_warnings/3]).
:- use_module('../../infer/solver').
:- use_module('../../problems').
:- use_module(kinds).
:- use_module(matches).
:- use_module(misses).
:- use_module(mixing).
:- use_module(older_names).
:- use_module(origins).
:- use_module(receivers).
:- use_module(strays).
:- use_module(truth).
:- use_module(words).

/** <module> Runs every check that needs whole-program inference. program.pl describes what they take and give. */

%!  inferred_warnings(+Program, +Work, -Warnings) is semidet.
%   A check that needs more than that much work says nothing. A place gets one warning, the first that is found.
inferred_warnings(Program, Work, Warnings) :-
    within_work(Work, ( matches(Program, Matches),
                        meetings(Matches, Meetings),
                        misses(Program, Matches, Misses),
                        mixing(Program, Mixing) )),
    Checks = [ kind_warning(Program, Mixing),
               miss_warning(Program, Misses),
               receiver_warning(Program),
               word_warning(Program, Mixing, Meetings),
               older_name_warning(Program, Meetings),
               stray_warning(Program, Mixing, Meetings, Misses),
               origin_warning(Program, Mixing),
               truth_warning(Program) ],
    convlist(placed_warnings(Work), Checks, ByCheck),
    append(ByCheck, Pairs),
    grouped(Pairs, Groups),
    findall(First, member(_-[First|_], Groups), Warnings).

placed_warnings(Work, Check, Pairs) :-
    Warning = Link-warning(_, at(From, To, _), _, _),
    within_work(Work, findall((Link-From-To)-Warning, call(Check, Warning), Pairs)).
