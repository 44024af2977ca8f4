export { selfSigned } from '../../cli/src/servers/certificate.js';
