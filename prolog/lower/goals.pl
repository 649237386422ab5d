:- encoding(utf8).
:- module(lower_goals, [waiting_call/1, awaited/2, awaited_test/2, call_line/3, waits_in/1, flattened//1]).
:- use_module('../ast').
:- use_module('../tables/commands').
:- use_module(expressions).

/** <module> Waiting calls, lowered

An Execute does not call the plan that it waits for: it hands the call to the runtime, which keeps a run's calls as
data, and is sent the result. The checks let a call stand only where nothing else of its statement has been evaluated,
so a waiting Execute is no more than a place in its code and the values of its variables.
*/

%!  waiting_call(+Typed) is semidet.
waiting_call(timed(_, _, _)).
waiting_call(typed(_, command(_, name(_, Name), _, _, builtin(goals, _)), _)) :- waiting_command(Name).

waiting_condition(sited(_, _, Condition)) :- !, waiting_condition(Condition).
waiting_condition(typed(_, not(_, Operand), _)) :- !, waiting_call(Operand).
waiting_condition(Condition) :- waiting_call(Condition).

%!  awaited(+Typed, -Core) is det.
%   As value/2, where a waiting call may stand.
awaited(timed(_, Command, Turns), result_of(call(runtime(within), [me|Parts]))) :- !,
    maplist(value, [Command, Turns], Parts).
awaited(Typed, result_of(Call)) :- waiting_call(Typed), !, value(Typed, Call).
awaited(Typed, Core) :- value(Typed, Core).

%!  awaited_test(+Typed, -Core) is det.
%   As test/2, where a waiting call may stand.
awaited_test(typed(_, not(_, Call), _), not(Core)) :- waiting_call(Call), !, awaited(Call, Core).
awaited_test(Call, Core) :- waiting_call(Call), !, awaited(Call, Core).
awaited_test(Typed, Core) :- test(Typed, Core).

%!  call_line(+Typed, +StatementLine, -Line) is det.
%   A goal fails at the line of its call, which need not be the first of its statement.
call_line(timed(_, Command, _), Default, Line) :- !, call_line(Command, Default, Line).
call_line(typed(_, not(_, Operand), _), Default, Line) :- !, call_line(Operand, Default, Line).
call_line(typed(_, command(at(_, _, Line), _, _, _, builtin(goals, _)), _), _, Line) :- !.
call_line(_, Line, Line).

%!  can_wait(+Statement) is semidet.
%   It can wait itself, whatever the statements inside it do.
can_wait(wait(_, _)).
can_wait(wait_until(_, _, _)).
can_wait(do(_, Value)) :- waiting_call(Value).
can_wait(new_var(_, _, Value)) :- waiting_call(Value).
can_wait(assign(_, _, _, Value)) :- waiting_call(Value).
can_wait(return(_, Value)) :- waiting_call(Value).
can_wait(while(_, Condition, _)) :- waiting_condition(Condition).
can_wait(if(_, Branches, _)) :- member(branch(_, Condition, _), Branches), waiting_condition(Condition), !.

%!  waits_in(+Block) is semidet.
waits_in(block(_, Statements)) :-
    phrase(flattened(Statements), All),
    member(Statement, All),
    can_wait(Statement), !.

%!  flattened(+Statements)// is det.
%   These and the statements in their branches and loops, in source order, but not those of nested plans.
flattened([]) --> [].
flattened([Statement|Statements]) --> [Statement], inner(Statement), !, flattened(Statements).

inner(if(_, Branches, Else)) --> foldl(inner, Branches), inner(Else).
inner(branch(_, _, Block)) --> inner(Block).
inner(for(_, _, _, _, _, _, Block)) --> inner(Block).
inner(foreach(_, _, _, Block)) --> inner(Block).
inner(while(_, _, Block)) --> inner(Block).
inner(block(_, Statements)) --> flattened(Statements).
inner(_) --> [].
