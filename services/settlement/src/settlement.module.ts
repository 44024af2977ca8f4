import { Module } from '@nestjs/common';
import { BookEarnings } from './earnings/book-earnings.js';
import { ListEarnings } from './earnings/list-earnings.js';

@Module({ controllers: [BookEarnings, ListEarnings] })
export class SettlementModule {}
