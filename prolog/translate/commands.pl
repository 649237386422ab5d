:- encoding(utf8).
:- module(translate_commands, [command/3]).
:- use_module('../resolve').
:- use_module(expressions).
:- use_module(names).

/** <module> Calls of commands */

%!  command(+Command, -Python, -Kind) is nondet.
%   The first answer is the one.
command(command(_, _, [option(_, Type, _), Receiver], [Argument], builtin(message, _)), Python, null) :-
    message(Type, Function, Reading),
    receiver(Receiver, PythonReceiver),
    Argument = argument(_, _, Content),
    content(Reading, Content, PythonContent),
    (   Type == 'Tell', PythonContent = call(runtime(new_belief), [_|Parts])
    ->  runtime_call(tell_new, [me, PythonReceiver|Parts], Python)
    ;   runtime_call(Function, [me, PythonReceiver, PythonContent], Python)
    ).
command(command(_, name(_, 'Assert'), _, Arguments, builtin(_, _)), Python, null) :-
    Arguments = [argument(_, _, Condition), argument(_, _, Message)],
    finding(Condition, PythonCondition),
    value(Message, PythonMessage),
    runtime_call(assert_that, [PythonCondition, PythonMessage], Python).
command(Command, Python, Kind) :-
    Command = command(_, name(_, Name), Options, Arguments, Target),
    expected_labels(Command, Labels),
    maplist(argument, Labels, Arguments, Values),
    call_of(Target, Name, Options, Labels, Values, Python, Kind).

%   finding(+Condition, -Python): as true as the condition, and it keeps the values that decided it.
finding(group(_, Inner), Python) :- !, finding(Inner, Python).
finding(not(_, Operand), Python) :- !,
    finding(Operand, Inner),
    runtime_call(denied, [Inner], Python).
finding(Node, Python) :- Node = binary(_, Op, _, _), memberchk(Op-Word, [and-'AND', or-'OR']), !,
    lazy_findings(Node, Op, Operands, []),
    runtime_call(joined, [string(Word)|Operands], Python).
finding(Node, Python) :- comparison(Node, Op, Sides), !,
    maplist(value, Sides, Values),
    runtime_call(compared, [string(Op)|Values], Python).
finding(Node, Python) :- value(Node, Python).

lazy_findings(binary(_, Op, Left, Right), Op, Pythons, Tail) :- !,
    lazy_findings(Left, Op, Pythons, [lambda(PythonRight)|Tail]),
    finding(Right, PythonRight).
lazy_findings(Node, _, [lambda(Python)|Tail], Tail) :- finding(Node, Python).

comparison(binary(_, Op, Left, Right), Op, [Left, Right]) :- memberchk(Op, ['==', '!=', '<', '<=', '>', '>=']).
comparison(command(_, name(_, 'Contains'), _, [argument(_, _, In), argument(_, _, Item)], builtin(_, _)),
           'Contains', [In, Item]).

argument('Plan', argument(_, _, Value), Python) :- !, content(plan, Value, Python).
argument(_, argument(_, _, Value), Python) :- value(Value, Python).

call_of(builtin(orders, _), Name, Options, Labels, Values, Python, unknown) :-
    maplist(labelled, Labels, Values, Pairs),
    maplist(option_name, Options, OptionNames),
    runtime_call(order, [me, string(Name), dict(Pairs)|OptionNames], Python).
call_of(builtin(senses, _), Name, _, Labels, Values, Python, unknown) :-
    maplist(labelled, Labels, Values, Pairs),
    runtime_call(sense, [me, string(Name), dict(Pairs)], Python).
call_of(builtin(_, _), 'Spawn', _, _, Values, call(id(Function), [id(me)|Values]), null) :-
    command_name('Spawn', Function).
call_of(builtin(_, _), Name, _, _, [], attribute(id(me), Attribute), number) :-
    attribute(Name, Attribute).
call_of(builtin(Group, _), Name, _, _, Values, Python, Kind) :-
    function(Name, Function, Kind),
    (   memberchk(Group, [numbers, data, failing])
    ->  runtime_call(Function, Values, Python)
    ;   runtime_call(Function, [me|Values], Python)
    ).
call_of(Target, Name, _, _, Values, call(id(Function), [id(me)|Values]), unknown) :-
    Target \= builtin(_, _),
    command_name(Name, Function).

labelled(Label, Value, pair(string(Label), Value)).

option_name(option(_, Name, _), string(Name)).

message('Tell', tell, held).
message('Forget', send_forget, named).
message('Ask', ask, named).
message('Achieve', achieve, value).
message('Abandon', abandon, value).
message('TellHow', tell_how, plan).
message('ForgetHow', forget_how, value).

receiver(option(_, 'Broadcast', _), runtime('BROADCAST')) :- !.
receiver(Receiver, Python) :- value(Receiver, Python).

%   content(+Reading, +Node, -Python): a reference means more in a message than its value does.
content(held, belief(_, name(_, Name), Key), Python) :- !,
    value(Key, PythonKey),
    runtime_call(held, [me, string(Name), PythonKey], Python).
content(held, entry(_, Belief, name(_, Entry)), Python) :- Belief = belief(_, _, _), !,
    content(held, Belief, Whole),
    runtime_call(only, [Whole, string(Entry)], Python).
content(named, beliefs(_, name(_, Name)), Python) :- !,
    runtime_call('Reference', [string(Name)], Python).
content(named, belief(_, name(_, Name), Key), Python) :- !,
    value(Key, PythonKey),
    runtime_call('Reference', [string(Name), PythonKey], Python).
content(named, entry(_, Belief, _), Python) :- Belief = belief(_, _, _), !,
    content(named, Belief, Python).
content(plan, var(_, Name, itself), Python) :- !,
    runtime_call(own_plan, [me, string(Name)], Python).
content(_, Node, Python) :- value(Node, Python).

attribute('MyId', id).
attribute('Sender', sender).

function('Log', log, null).
function('Speak', speak, null).
function('Trigger', trigger, null).
function('DeTrigger', detrigger, null).
function('IsAlreadyTriggered', is_triggered, boolean).
function('ClearMind', clear_mind, null).
function('Activate', activate, null).
function('Deactivate', deactivate, null).
function('IsActive', is_active, boolean).
function('FindPlan', find_plan, unknown).
function('Agents', agents, unknown).
function('Die', die, null).
function('Stop', stop, null).
function('Fail', fail, null).
function('Abs', absolute, number).
function('Floor', floor, number).
function('Ceil', ceil, number).
function('Round', round_half_up, number).
function('Sqrt', sqrt, number).
function('Sin', sin, number).
function('Cos', cos, number).
function('Atan2', atan2, number).
function('Pow', power, number).
function('Min', smaller, number).
function('Max', larger, number).
function('Distance', distance, unknown).
function('Random', random, number).
function('RandomInt', random_int, number).
function('Append', append, null).
function('Remove', remove, unknown).
function('Contains', contains, boolean).
function('Copy', copy, unknown).
function('Sort', sort, unknown).
function('SortBy', sort_by, unknown).
function('Reverse', reverse, unknown).
function('Split', split, unknown).
function('Number', number, unknown).
function('Fixed', fixed, string).
