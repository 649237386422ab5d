:- encoding(utf8).
:- module(table_results, [result_field/4]).

/** <module> The entries of the records that built-in commands make, for the warnings and the editor

They are ordinary records, which a program may change, so the passes assume nothing from these rows.
*/

%!  result_field(?Shape, ?Name, ?Kind, ?Help)
result_field(intention, 'Id', number, "The intention's number, from 1 in each agent.").
result_field(intention, 'Goal', string, "The name of the goal that it pursues.").
result_field(intention, 'Done', boolean, "Whether it has ended or been dropped.").
result_field(intention, 'Result', null, "What its plan returned; null until then.").
result_field(intention, 'Error', string, "The message of the fault that ended it, or 'dropped'; otherwise null.").

result_field(run, 'Id', number, "The intention's number; null for a run that is no intention.").
result_field(run, 'Goal', string, "The name that was intended, or else that of the outermost plan.").
result_field(run, 'Plans', list(string), "The names of the plans that the run is inside, outermost first.").
result_field(run, 'Suspended', boolean, "Whether a Suspend holds it.").
