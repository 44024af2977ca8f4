export { ACCOUNT_TEXT } from './books.text';
export { resellerStatementPath } from './paths';
