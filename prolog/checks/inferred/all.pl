:- encoding(utf8).
:- module(inferred_all, [inferred_warnings/2]).
:- use_module('../../problems').
:- use_module(kinds).
:- use_module(matches).
:- use_module(misses).
:- use_module(mixing).
:- use_module(origins).
:- use_module(receivers).
:- use_module(strays).
:- use_module(truth).
:- use_module(words).

/** <module> Runs every check that needs whole-program inference. program.pl describes what they take and give. */

%!  inferred_warnings(+Program, -Warnings) is det.
%   A place gets one warning, the first that is found.
inferred_warnings(Program, Warnings) :-
    matches(Program, Matches),
    meetings(Matches, Meetings),
    misses(Program, Matches, Misses),
    mixing(Program, Mixing),
    findall((Link-From-To)-(Link-Warning),
            (   (   kind_warning(Program, Mixing, Link-Warning)
                ;   member(Miss, Misses), once(miss_warning(Program, Miss, Link-Warning))
                ;   receiver_warning(Program, Link-Warning)
                ;   word_warning(Program, Mixing, Meetings, Link-Warning)
                ;   stray_warning(Program, Mixing, Meetings, Misses, Link-Warning)
                ;   origin_warning(Program, Mixing, Link-Warning)
                ;   truth_warning(Program, Link-Warning)
                ),
                Warning = warning(_, at(From, To, _), _, _)
            ),
            Pairs),
    grouped(Pairs, Groups),
    findall(First, member(_-[First|_], Groups), Warnings).
