:- encoding(utf8).
:- module(inferred_all, [inferred_warnings/2]).
:- use_module('../../problems').
:- use_module(ids).
:- use_module(kinds).
:- use_module(matches).
:- use_module(misses).
:- use_module(receivers).
:- use_module(strays).
:- use_module(truth).

/** <module> Runs every check that needs whole-program inference. program.pl describes what they take and give. */

%!  inferred_warnings(+Program, -Warnings) is det.
%   A place gets one warning, the first that is found.
inferred_warnings(Program, Warnings) :-
    matches(Program, Matches),
    include(is_miss, Matches, Misses),
    findall((Link-From-To)-(Link-Warning),
            ( warning(Program, Matches, Misses, Link-Warning), Warning = warning(_, at(From, To, _), _, _) ),
            Pairs),
    grouped(Pairs, Groups),
    findall(First, member(_-[First|_], Groups), Warnings).

warning(Program, _, _, Warning) :- kind_warning(Program, Warning).
warning(Program, _, _, Warning) :- id_warning(Program, Warning).
warning(Program, _, Misses, Warning) :- member(Miss, Misses), once(miss_warning(Program, Miss, Warning)).
warning(Program, _, _, Warning) :- receiver_warning(Program, Warning).
warning(Program, Matches, Misses, Warning) :- stray_warning(Program, Matches, Misses, Warning).
warning(Program, _, _, Warning) :- truth_warning(Program, Warning).
