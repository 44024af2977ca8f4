export { authenticatorOf, type KeyPair, keyPairOf } from './key-pair.js';
