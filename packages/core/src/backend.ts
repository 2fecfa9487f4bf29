export { checkInteger, checkNumbers, checkObject, MAX_INT } from './checks.ts';
export { checkCapabilities, compilePlan, type Draft } from './plan/compile.ts';
