import { fromSeconds } from '../../../lib/js/src/time/units.js';
import { EventCursor } from '../../../lib/js/src/timeline/event_cursor.js';
import { documentsOf, eventRow, expectIn, withTimelines } from './values.js';

export function checkCursor(vector) {
  const documents = documentsOf(vector);
  const cursor = new EventCursor();
  let history = [];
  for (const step of vector.steps) {
    history = withTimelines(step.restart ? [] : history, step, documents);
    const now = fromSeconds(step.now);
    if (step.restart) cursor.start(history, now);
    const events = [];
    for (let event; (event = cursor.next(history, now));) events.push(eventRow(event));
    expectIn(step, { events });
  }
}
