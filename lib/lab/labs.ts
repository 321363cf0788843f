// The compiler asks for a server function, a view and a tour for each lab that is named here.
export { commits } from './commits/definition';
export { design } from './design/definition';
export { faults } from './faults/definition';
export { groups } from './groups/definition';
export { growth } from './growth/definition';
export { keys } from './keys/definition';
export { lanes } from './lanes/definition';
export { log } from './log/definition';
export { ordering } from './ordering/definition';
export { race } from './race/definition';
export { replication } from './replication/definition';
export { sizing } from './sizing/definition';
